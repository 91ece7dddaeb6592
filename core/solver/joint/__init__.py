"""The search of several boards together, where each guess is played on all of them.

Every secret has to be guessed once, however well one plays. So all that a player can save is the
misses, the guesses that win no board, and those are what this package counts.
"""
