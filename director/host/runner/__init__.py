"""These modules run in the game's own process. They hold its window, clock, input and sound, and answer calls."""
