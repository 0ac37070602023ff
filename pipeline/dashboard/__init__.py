"""The web page of a run, and the editor of its lines."""
