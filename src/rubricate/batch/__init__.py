"""Many files: finding them, reading them in worker processes, and going on after a kill."""
