"""Keyframe tracks, and the acts that play them on a beat's clock."""
