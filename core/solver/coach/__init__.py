"""The values behind hints and reviews, which depend on the position alone.

They share the tables with the search, but none of its plans: a plan depends on what was asked
before, and a review must give a position the same value however it is reached.
"""
