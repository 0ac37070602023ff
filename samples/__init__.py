"""Renders a signalised junction from a seed, with the exact truth. Run `python -m samples --help`."""
