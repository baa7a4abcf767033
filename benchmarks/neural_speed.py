"""The speed and memory of `neural`, beside the plain `transformers` pipeline.

Each contender runs in a process of its own, on one thread, and is timed by the CPU after loading.
"""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from scripts.build_checkers import read_pairs
from scripts.build_neural import sample
from scripts.public_data import data_parser, print_table
from sentail import Checker

FILES = {"rte3": "entailment/rte3/test.tsv", "summedits": "grounding/summedits/test.jsonl"}
Work = Callable[[list[str], list[str]], object]


def pipeline() -> Work:
    from benchmarks.peers import PlainPipeline

    return PlainPipeline().predict


def neural() -> Work:
    return Checker.default("en", "neural").check_many


# The pipeline has no way to read a document that is longer than its window.
CONTENDERS = {"The mDeBERTa pipeline": (pipeline, ["rte3"]), "`neural`": (neural, list(FILES))}


def timed(contender: str, data: Path, size: int) -> list[object]:
    """Rows a second on each set, and this process's peak memory in GB."""
    import torch

    torch.set_num_threads(1)
    make, names = CONTENDERS[contender]
    work, rates = make(), dict.fromkeys(FILES, "")
    for name in names:
        texts, hypotheses, *_ = map(list, sample(read_pairs(data / FILES[name]), size + 2))
        work(texts[size:], hypotheses[size:])
        started = time.process_time()
        work(texts[:size], hypotheses[:size])  # once only, since `neural` remembers what it read
        rates[name] = size / (time.process_time() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return [contender, *rates.values(), peak * (1 if sys.platform == "darwin" else 1024) / 1e9]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sample", type=int, default=60, help="rows of each set to time")
    arguments, rows = parser.parse_args(), []
    for contender in CONTENDERS:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            rows.append(process.submit(timed, contender, arguments.data, arguments.sample))
    print_table(["Rows a second", *FILES, "Peak GB"], (row.result() for row in rows))


if __name__ == "__main__":
    main()
