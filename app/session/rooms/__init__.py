"""The SSH server's visitors, and the rooms in which they play together."""
