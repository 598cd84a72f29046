"""These modules decide which spoken line plays when, and what shows with it."""
