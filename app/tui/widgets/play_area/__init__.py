"""The middle of the play screen, and the panels that stand beside its board."""
