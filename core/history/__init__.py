"""Stored records of rounds, and the statistics and share texts derived from them."""
