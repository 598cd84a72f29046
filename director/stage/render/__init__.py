"""These modules hold the buffers, shaders and inputs that make a frame."""
