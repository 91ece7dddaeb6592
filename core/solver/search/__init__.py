"""The search for the best guess, which looks ahead as far as its effort allows."""
