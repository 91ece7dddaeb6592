"""The three games' rules, their options, and the ways of writing a round down."""
