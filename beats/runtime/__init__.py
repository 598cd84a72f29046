"""The runtime plays stories beside a game, one tick at a time. `Sequencer` and `Run` are its public face."""
