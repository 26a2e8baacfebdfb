"""Results as people and other programs read them: terminal, HTML, tables and catalogue records."""
