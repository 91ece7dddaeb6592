"""Readers of the files in which people keep their games. They store nothing."""
