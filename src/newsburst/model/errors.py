"""Errors whose message is one line for the user: the cause, then the remedy."""


class NewsburstError(Exception):
    """The input or the machine does not allow the job. Commands exit with 1."""


class UsageError(NewsburstError, ValueError):
    """An option or argument is wrong. Commands exit with 2."""
