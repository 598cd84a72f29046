"""A story is plain data: sequences, beats, lengths, cues and tracks."""
