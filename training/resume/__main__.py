"""Builds the built-in `resume` model.

python -m training.resume [--data FOLDER] [--cache FOLDER] [--count N] [--output FILE]
"""

import argparse
from itertools import islice
from pathlib import Path

import rubricate
from training.resume.gazetteers import gazetteers
from training.resume.generate import invent_many
from training.resume.vocabulary import DATA, Vocabulary
