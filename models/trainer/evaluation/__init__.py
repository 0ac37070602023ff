"""Runs a model on labelled images, and scores it."""
