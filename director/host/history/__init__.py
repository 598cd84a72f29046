"""Records what a game's scene graph shows in each frame, and puts any recorded frame back."""
