"""Builds the `resume` model from labelled texts and from invented résumés that pass through the real readers."""
