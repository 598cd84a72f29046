"""The runtime plays stories beside a game, one tick at a time."""
