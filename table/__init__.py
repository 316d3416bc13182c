"""What people touch: the command line, the prompt and the browser. It has no public Python names."""
