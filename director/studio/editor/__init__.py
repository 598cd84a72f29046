"""What the studio knows of the story's source, and what each gesture changes in it. There is no ImGui here."""
