"""Rounds as they are remembered, and all that is derived from them."""
