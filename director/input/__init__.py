"""The keyboard, the mouse and the gamepad, for our own window and for a host game alike."""
