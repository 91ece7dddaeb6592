"""What only the Discord bot's players do."""
