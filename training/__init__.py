"""Scripts that build the shipped tables and models. Run each as `python -m training.NAME`."""
