"""These modules hold the studio's state. They do not use ImGui."""
