"""The search for the best guess, which looks ahead as far as its effort allows.

It keeps the best plan found so far for each position, so what it says of a position depends on
what it was asked before. The coach can't have that, and so has values of its own.
"""
