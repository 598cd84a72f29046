"""Snapshots of a sequencer: taking them, restoring them, and keeping them in save files."""
