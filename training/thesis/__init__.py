"""Builds the built-in `thesis` model from real abstracts and variants generated from them."""
