"""A take is the record of a game. These modules read, compare and store takes."""
