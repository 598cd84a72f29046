"""What the studio shows: a scene on our stage, or a game in its own process, behind one interface."""
