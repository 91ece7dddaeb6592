"""The dashboard's pictures."""
