"""The computer's side of a duel or a match."""
