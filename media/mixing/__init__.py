"""The mixer computes what is heard at any time of a take."""
