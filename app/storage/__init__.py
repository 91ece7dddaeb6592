"""Everything that outlives the program: histories, their backups and exports, and hosts' files."""
