"""The `sentail` command. Each subcommand parses, calls the Python API and prints.

Modules here import NumPy, polars and Rich inside functions, which keeps `--help` quick.
"""

from sentail.cli.app import main

__all__ = ["main"]
