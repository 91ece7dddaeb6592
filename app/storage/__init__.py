"""Everything that outlives the program: one SQLite file of rounds and settings."""
