"""Rebuilds the word data from pinned packages. The games never import this."""
