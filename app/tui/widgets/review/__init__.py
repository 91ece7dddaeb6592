"""The drawings of a review, and of a training puzzle."""
