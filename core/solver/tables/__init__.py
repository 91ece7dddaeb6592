"""A position as arrays of replies, and what can be read from them without looking ahead.

A table has a row for each candidate and a column for each guess, and the solver knows both by
those numbers. A guess splits the candidates into groups, one for each reply.
"""
