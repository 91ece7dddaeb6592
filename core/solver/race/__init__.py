"""Playing to win a duel or a match, and not only to take few guesses.

All that the rest of the contest means for a side is its payoffs: its chance of winning if it finds
the secret with its next guess, with the one after, and so on. A draw counts as half a win.
"""
