"""`python -m sentail` is the `sentail` command."""

import sys

from sentail.cli import main

if __name__ == "__main__":
    sys.exit(main())
