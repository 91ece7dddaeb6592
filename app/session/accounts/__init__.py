"""Many players in one process. The SSH server and the Discord bot both rest on this."""
