"""The drawings in the statistics dashboard."""
