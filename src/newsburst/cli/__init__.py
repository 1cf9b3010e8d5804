"""The command line: thin callers of the Python interface."""
