"""The Discord bot, and the only place that imports discord.py. It translates and draws."""
