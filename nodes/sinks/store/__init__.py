"""The `store` sink."""
