"""These modules turn a change to a story into the fewest changed bytes of its source."""
