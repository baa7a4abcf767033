"""The one error that callers catch, and the messages that several modules share."""

import errno
import shlex
import sys
from collections.abc import Iterable


class SentailError(Exception):
    """Bad input. The message is one line that names the cause and the fix."""


def unknown_choice(kind: str, given: object, choices: Iterable[str]) -> SentailError:
    """The error for a name that is not among `choices`."""
    return SentailError(f"Unknown {kind} {given!r}. Choose one of: {', '.join(choices)}.")


def unwritable_output(error: OSError) -> SentailError:
    """The error for a failed write to standard output."""
    if error.errno == errno.EINVAL:  # what Windows raises for a closed pipe
        return SentailError("Cannot write to standard output: its reader has closed it.")
    return SentailError(
        f"Cannot write to standard output: {error.strerror}. Make room, or send it elsewhere."
    )


def missing_extra(feature: str, extra: str) -> SentailError:
    """The error for a feature whose optional packages are not installed."""
    # This very Python's pip sees the sentail that is installed, and adds only what is missing.
    command = f'{shlex.quote(sys.executable)} -m pip install "sentail[{extra}]"'
    return SentailError(f"{feature} needs the {extra} extra. Run: {command}")
