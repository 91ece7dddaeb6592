"""The search of several boards together, where each guess is played on all of them.

Every secret has to be guessed once, however well one plays. So all that a player can save is the
misses, the guesses that win no board, and those are what this package counts.

A board's last candidate is a certain word. It has to be played at some time, and its replies are
free clues, so it is best played at once. That may make another word certain in turn. The chain ends
with every board won, or in a fork: a position with no certain word, where there is a real choice.
"""
