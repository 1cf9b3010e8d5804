"""The stages that turn one window and its background into events."""
