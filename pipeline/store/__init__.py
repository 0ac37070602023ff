"""results.db: its schema, and how it is written and read. docs/database.md describes it for users."""
