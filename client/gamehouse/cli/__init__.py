"""The `gamehouse` command. Nothing in this package is for import by other programs."""
