"""Each module draws one of the studio's panels and handles its input."""
