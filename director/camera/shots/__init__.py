"""Shots: plain objects that say where the lens is and what it frames."""
