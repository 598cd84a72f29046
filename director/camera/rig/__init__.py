"""The rig that films a story's beats, in a scene and in a host game alike."""
