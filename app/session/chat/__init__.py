"""The parts of the session that only the Discord bot uses."""
