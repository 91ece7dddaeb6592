"""The word lists, built in and the player's own: reading, sharing and searching them."""
