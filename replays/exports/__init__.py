"""A fight for other tools. Each format turns a `Selection` into bytes, a step at a time."""
