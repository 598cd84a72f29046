"""These modules fetch, decode and cache the clips that a manifest names."""
