"""Reads the objects, cameras and animations of a glTF file, as Blender exports it."""
