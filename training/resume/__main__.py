"""Builds the built-in `resume` model.

python -m training.resume [--data FOLDER] [--cache FOLDER] [--count N] [--output FILE]
"""


