"""A file in, a Document out."""
