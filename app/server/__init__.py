"""The SSH server, and the only place that imports asyncssh."""
