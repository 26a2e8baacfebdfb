"""Labelled data in and out."""

from rubricate.corpus.reading import Data, read_corpus
from rubricate.corpus.report import Corpus, Repair, Report
from rubricate.corpus.unlabelled import STREAM_SUFFIXES, read_unlabelled

__all__ = ["STREAM_SUFFIXES", "Corpus", "Data", "Repair", "Report", "read_corpus", "read_unlabelled"]
