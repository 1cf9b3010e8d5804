"""The stages of the default detector."""
