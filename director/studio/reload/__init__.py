"""These modules watch the source files and simulate again in a worker process."""
