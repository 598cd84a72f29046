"""Reads a story from its Python source without running it, and writes changes back into that source."""
