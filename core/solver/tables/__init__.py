"""A position as arrays of replies, and what can be read from them without looking ahead."""
