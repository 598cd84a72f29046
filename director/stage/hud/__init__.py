"""The HUD: everything that is drawn in 2D over the picture."""
