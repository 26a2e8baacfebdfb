"""Word processors' files: one module a format."""
