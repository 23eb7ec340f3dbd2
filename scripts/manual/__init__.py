"""Keep the manual true: `python -m scripts.manual` writes the parts of it that come from the product itself."""
