"""Labelled images, as labelling tools write them."""
