"""The models, the light and the music, all made in code so that the example needs no files."""
