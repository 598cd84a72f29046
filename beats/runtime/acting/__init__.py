"""These modules play a beat's acts, and draw them between ticks."""
