"""A detector on another host: the stage that stands in for it, and the server that runs it."""
