"""Statistics, and games on their way in and out."""
