"""Convolutional layers on our own Numba kernels, for two savings that OpenVINO cannot make.

A head's box branch is computed only around cells whose class passes, and INT8's 3x3 convolutions take a quarter of the
multiplications. `layers` reads a graph, `program` lays it out in memory, and `steps` computes it with `vectors`.
"""
