"""The `clips` sink."""
