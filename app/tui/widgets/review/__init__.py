"""The pictures of a review."""
