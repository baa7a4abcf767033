"""The public data sets, and the tables that scripts and benchmarks print about them."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

DATA = Path(__file__).parents[2] / "shared" / "data"


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of public data sets")
    return parser


def read_set(path: Path) -> pl.DataFrame:
    """One of the public data sets, which are unquoted TSV."""
    return pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False).fill_null("")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, row by row as the rows arrive."""
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        cells = [f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row]
        print("| " + " | ".join(cells) + " |", flush=True)
