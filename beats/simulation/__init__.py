"""A scene hands its loop to the engine, which simulates it into a take."""
