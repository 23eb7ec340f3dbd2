"""What `run.py` does. It runs before anything is installed, so it uses only the standard library."""
