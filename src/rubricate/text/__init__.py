"""Tokens, word vectors and gazetteers."""
