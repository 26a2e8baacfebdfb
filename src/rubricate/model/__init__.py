"""Models: their layers, training and archive. Nothing is imported here, so that `result` loads without Numba."""
