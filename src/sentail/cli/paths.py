"""Files as they are named on the command line."""

import glob
import os
from collections.abc import Sequence

from sentail.errors import SentailError


def expanded(names: Sequence[str]) -> list[str]:
    """The names, with the files that match in place of each pattern such as 'data/*.csv'."""
    paths = []
    for name in names:
        if glob.escape(name) == name or os.path.lexists(name):
            paths.append(name)
        elif found := sorted(filter(os.path.isfile, glob.iglob(name, recursive=True))):  # noqa: PTH207
            paths += found
        else:
            raise SentailError(f"No file matches {name}. Check the pattern.")
    return paths
