"""The search for the best guess, which looks ahead as far as its effort allows.

It keeps the best plan found so far for each position, so its answer for a position depends on what
it was asked before. The coach needs answers that don't, and so computes values of its own.
"""
