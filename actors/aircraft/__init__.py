"""An aircraft: its flight model, its steering and its planned paths."""
