"""What the server has its worker processes do. Arguments and results pickle, and nothing here imports FastAPI."""
