"""The three games' rules, their options, and the text formats in which rounds are shared."""
