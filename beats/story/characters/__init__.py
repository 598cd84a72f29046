"""Characters: animation clips, walking, turning, looking and props, for a host game and for our stage."""
