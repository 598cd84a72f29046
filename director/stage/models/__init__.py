"""Loads an author's model files, and prepares their materials for the stage's shader."""
