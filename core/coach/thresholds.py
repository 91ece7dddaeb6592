"""The lines that lessons draw, on one board and on several alike."""

ALL_BUT_CERTAIN = 0.85
"""From this chance of winning at once, a word is as good as certain."""
WORTHWHILE_WIN_CHANCE = 0.12
"""From this chance, a win is worth going for."""
LONG_SHOT_RATIO = 0.25
"""A word with no more than this share of the likeliest candidate's odds is a long shot."""
FEW_CANDIDATES = 12
"""A player can be expected to weigh up this many candidates one by one."""
FEWEST_LOOK_ALIKES = 3
"""A smaller family of look-alike words isn't worth naming."""
MOST_OF_THE_COST = 0.6
"""From this share of a guess's cost, a lost chance of winning is called its cause."""
