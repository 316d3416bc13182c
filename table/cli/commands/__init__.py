"""One module for each subcommand. A command's function returns its exit status, or None for 0."""
