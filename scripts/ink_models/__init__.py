"""Train the digit model and the strike model. `python -m scripts.ink_models --help` says how."""
