"""The line mode: a conversation in text, with no terminal of its own."""
