"""Hints, the assistant, reviews, insights and training."""
