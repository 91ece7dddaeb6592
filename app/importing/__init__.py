"""Importing a history from elsewhere: reading it, checking it, storing it and undoing it."""
