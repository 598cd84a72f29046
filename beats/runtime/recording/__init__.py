"""These modules write what a sequencer does into a take."""
