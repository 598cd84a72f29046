"""Text in any script: its fonts, its direction, its line breaks and its pixels."""
