"""These modules make assertions about takes, for pytest and for `director check`."""
