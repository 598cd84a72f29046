"""These modules write the mix and the picture to files."""
