"""`pipeline report`: from results.db to a traffic study."""
