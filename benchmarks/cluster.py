"""What a Dask cluster costs, and the number of rows from which it pays.

Each command runs on a small and a large input, which gives a cost to start and a cost a row.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dask.system import CPU_COUNT
from distributed import Client

from benchmarks.corpora import distinct_pairs, spliced, whole
from scripts.public_data import data_parser, print_table
from sentail.cluster.connection import local_cluster

SIZES = {"score": (4_000, 500_000), "entail": (400, 80_000), "build": (4_000, 100_000)}
FILES = 8
MACHINES = (2, 4, 16)


class Timing(NamedTuple):
    wall: float
    central: float  # CPU seconds of the command and the scheduler, which no worker can take over


class Costs(NamedTuple):
    command: str
    alone: list[Timing]  # small, then large
    cluster: list[Timing]
    local: Timing  # large

    def per_row(self, timings: list[Timing]) -> Timing:
        small, large = SIZES[self.command]
        return Timing(*((b - a) / (large - small) for a, b in zip(*timings, strict=True)))

    def break_even(self, machines: int) -> str:
        """Assumes that the workers' share divides evenly and that the network is no limit."""
        wall, central = self.per_row(self.cluster)
        central = min(max(central, 0), wall)
        saved = self.per_row(self.alone).wall - central - (wall - central) / machines
        if saved <= 0:
            return "never"
        rows = SIZES[self.command][0] + max(self.cluster[0].wall - self.alone[0].wall, 0) / saved
        return f"{float(f'{rows:.1g}'):,.0f}"


def timed(*arguments: object) -> Timing:
    def clocks() -> Timing:
        # Workers are not counted here, as they are still running. The scheduler is this process.
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return Timing(time.perf_counter(), time.process_time() + ended.ru_utime + ended.ru_stime)

    before = clocks()
    command = [sys.executable, "-m", "sentail", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return Timing(*(now - then for now, then in zip(clocks(), before, strict=True)))


def measure(command: str, scheduler: str, data: Path, folder: Path) -> Costs:
    for size in SIZES[command]:
        if command == "entail":
            rows = distinct_pairs(data, size)
        else:
            rows = spliced(whole(data, "semeval2013"), size)
        for place, part in enumerate(rows.iter_slices(size // FILES)):
            part.write_csv(folder / f"{command}-{size}-{place}.csv")

    def run(size: int, where: str | None) -> Timing:
        output = "out.lexicon" if command == "build" else "out-*.csv" if where else "out.csv"
        options = ["-o", folder / output, *(["--scheduler", where] if where else [])]
        timing = timed(command, folder / f"{command}-{size}-*.csv", *options)
        for written in folder.glob("out*"):
            written.unlink()
        return timing

    small, large = SIZES[command]
    # The best of three leaves out compiling, and the workers' imports.
    alone, cluster = (
        [min(run(small, where) for _ in range(3)), run(large, where)] for where in (None, scheduler)
    )
    return Costs(command, alone, cluster, run(large, "local"))


def time_rows(costs: Costs) -> Iterator[list[object]]:
    for size, alone, cluster, local in zip(
        SIZES[costs.command], costs.alone, costs.cluster, ["", costs.local.wall], strict=True
    ):
        yield [f"`{costs.command}`", f"{size:,}", alone.wall, cluster.wall, cluster.central, local]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=SIZES, help="time one command")
    options = parser.parse_args()
    with (
        local_cluster() as cluster,
        Client(cluster) as client,
        tempfile.TemporaryDirectory() as tmp,
    ):
        client.wait_for_workers(CPU_COUNT)
        measured = [
            measure(command, cluster.scheduler_address, options.data, Path(tmp))
            for command in ([options.only] if options.only else SIZES)
        ]
    print_table(
        [
            "Seconds",
            "Rows",
            "No cluster",
            "Running cluster",
            "Its central CPU",
            "`--scheduler local`",
        ],
        (row for costs in measured for row in time_rows(costs)),
    )
    print_table(
        ["Pays from, in rows", *(f"{machines} machines" for machines in MACHINES)],
        ([f"`{costs.command}`", *map(costs.break_even, MACHINES)] for costs in measured),
    )


if __name__ == "__main__":
    main()
