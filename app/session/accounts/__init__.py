"""Many players in one process, each with an account. The SSH server and the bot both use it."""
