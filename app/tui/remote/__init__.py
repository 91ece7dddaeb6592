"""The app for a server's visitors: their terminal, and the screens for playing together."""
