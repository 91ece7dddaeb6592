"""What stands around a board while a round is played."""
