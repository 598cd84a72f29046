"""These modules find the sequences, beats and values in source files. They run none of the author's code."""
