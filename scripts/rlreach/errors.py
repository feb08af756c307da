"""The exceptions, which carry the C library's messages unchanged."""


class Error(Exception):
    """A run failed: no memory, a full disk."""


class InputError(Error, ValueError):
    """The input is at fault, and the message says how to mend it."""
