"""The stages of a batch run, on a window that slides. Times are microseconds since 1970."""
