"""`sentail warm`."""

import logging

from sentail.errors import SentailError


def warm() -> None:
    """Compile the inner loops ahead, so that no large job waits for them.

    Run it while building a container image. The result is kept beside the package, or in
    NUMBA_CACHE_DIR if that is set, and serves a read-only install too.

    Examples:
      sentail warm
    """
    from sentail import warming
    from sentail.lexicon.scoring import read_and_score
    from sentail.text import kernel_cache

    warming.warm()
    if not kernel_cache.holds(read_and_score):
        folders = " or ".join(map(str, kernel_cache.stores()))
        raise SentailError(f"Cannot write to {folders}. Set NUMBA_CACHE_DIR to a writable folder.")
    logging.getLogger("sentail").info("The inner loops are compiled and kept.")
