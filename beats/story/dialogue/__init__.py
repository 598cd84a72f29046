"""Conversations: spoken lines, choices, and jumps back to an earlier beat."""
