"""The `sentail` command as a process of its own, which `python -m sentail` runs too."""

import gc
import os
import sys


def run() -> int:
    # Starting BLAS's threads, and collecting garbage while importing, are a third of a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    from sentail.cli import main

    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(run())
