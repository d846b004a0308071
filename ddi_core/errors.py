"""The errors that users meet. Each message is one line that names the cause."""


class DdiError(Exception):
    """Anything that stops a result and is no fault of the program."""


class InputError(DdiError, ValueError):
    """A list, file, name or matrix that cannot be used."""


class SourceError(DdiError):
    """A public file or one of our own tables is missing, altered or malformed."""


class LibraryError(DdiError):
    """A library cannot be written, or the one on disk cannot be trusted."""
