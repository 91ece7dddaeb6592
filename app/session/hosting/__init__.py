"""Many players in one process."""
