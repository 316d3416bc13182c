"""Where fights are kept. A `Store` holds a `Log` for each: in memory, in files or in PostgreSQL."""
