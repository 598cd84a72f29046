"""Keeps the camera out of walls, which it knows only through a ray cast."""
