"""Dealing a round, and taking turns in it."""
