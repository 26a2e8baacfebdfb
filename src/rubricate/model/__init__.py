"""Models: their layers, training and archive."""
