"""Stages that measure tracks, and emit events."""
