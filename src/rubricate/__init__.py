"""Turn documents into structured records."""
