"""The panels are built on this Dear ImGui backend, theme and set of widgets."""
