"""The HTTP API, the page and the Label Studio backend. Nothing is imported here: workers need no FastAPI."""
