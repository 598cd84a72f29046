"""What helps the player to see the run. None of it takes the camera or the stick from them."""
