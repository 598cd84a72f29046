"""A look draws the world with these objects."""
