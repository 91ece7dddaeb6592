"""The values behind hints and reviews, which depend on the position alone."""
