"""Answers that are certain: whether a position can be won in time, and in how few guesses.

Every legal guess is either searched, or cut by a bound that is proved where it is computed.
"""
