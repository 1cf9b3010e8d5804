"""What the shipped taggers learn from. `python -m training.tagger` rebuilds them."""
