"""Runs a graph: workers joined by ZeroMQ, with pixels in a pool and credits that bound what is in flight."""
