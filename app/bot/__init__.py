"""The Discord bot, which turns requests into session calls. Only it imports discord.py."""
