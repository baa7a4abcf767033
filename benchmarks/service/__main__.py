"""Measures `sentail serve` beside fastText, under a long load, and with a large file."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import polars as pl

from benchmarks.corpora import halves, whole
from benchmarks.service.load import load, request
from benchmarks.service.servers import running
from scripts.public_data import data_parser, print_table

Rows = Iterator[list[object]]


def speed(data: Path, folder: Path, seconds: float) -> Rows:
    from benchmarks.peers import FastText

    train, test = halves(data, "semeval2013")
    FastText(train["text"], train["label"]).save(model := folder / "fasttext.bin")
    texts = test["text"].to_list()
    with (
        running("sentail", "serve", "--project", folder) as ours,
        running("benchmarks.service.servers", model) as peer,
    ):
        for size, clients in ((1, 1), (1, 8), (1000, 2)):
            starts = range(0, len(texts) - size, size)
            requests = [request("score", texts=texts[at : at + size]) for at in starts]
            rates: dict[int, list[tuple[float, float]]] = {ours.port: [], peer.port: []}
            for server in (ours, peer) * 3:  # in turns, so that both meet the same noise
                cpu = server.cpu_seconds()
                tally = load(server.port, requests, clients, seconds / 3)
                done = size * len(tally.waits)
                rates[server.port].append(
                    (done / tally.seconds, done / (server.cpu_seconds() - cpu))
                )
            own, other = (np.median(found, axis=0) for found in rates.values())
            ratios = (f"{ratio:.2f}" for ratio in own / other)
            yield [f"{size:,}", clients, f"{own[0]:,.0f}", f"{other[0]:,.0f}", *ratios]


def endurance(data: Path, folder: Path, seconds: float) -> Rows:
    texts, requests = whole(data, "yelp")["text"].to_list(), []
    for at in range(0, 160_000, 200):
        some = texts[at : at + 200]
        requests += [request("score", texts=[text]) for text in some[:16]]
        requests += [request("score", texts=some), request("score", texts=some[:20], explain=True)]
        requests += [request("aspects", texts=some[:20], themes=["food", "staff"])]
        requests += [request("entail", pairs=[{"text": some[:5], "hypothesis": some[5]}])]
    with running("sentail", "serve", "--project", folder) as server:
        for part in range(1, 7):
            turn = part * len(requests) // 6
            tally = load(server.port, requests[turn:] + requests[:turn], 50, seconds / 6)
            waits = 1000 * np.percentile(tally.waits, [50, 99])
            megabytes = server.process.memory_info().rss // 10**6
            yield [
                round(part * seconds / 6),
                f"{len(tally.waits):,}",
                tally.lost,
                *waits,
                megabytes,
            ]


def workbench(data: Path, folder: Path, _: float) -> Rows:
    rows = whole(data, "yelp").head(100_000).select("text", branch=pl.int_range(pl.len()) % 8)
    with (
        running("sentail", "serve", "--project", folder) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", timeout=300) as client,
    ):
        base = "/analyses/1"

        def timed(name: str, *tries: list[tuple[str, object]]) -> list[object]:
            """Each try is the requests that the page makes for one action."""
            times, cpu = [], server.cpu_seconds()
            for steps in tries:
                started = time.perf_counter()
                for url, body in steps:
                    sent = {"content" if isinstance(body, str) else "json": body}
                    client.request("POST" if body else "GET", url, **sent).raise_for_status()
                times.append(time.perf_counter() - started)
            figures = median(times), max(times), (server.cpu_seconds() - cpu) / len(tries)
            return [name, *(f"{figure:.2f}" for figure in figures)]

        def corrections(kind: str, bodies: list[dict[str, object]]) -> list[object]:
            tries = ([(f"{base}/corrections/{kind}", body), shown] for body in bodies)
            return timed(f"Correct a {kind}", *tries)

        shown = (f"{base}/explore", None)
        upload = ("/files?name=reviews.csv", rows.write_csv())
        yield timed("Open the file", [upload, ("/files/1/analyses", {"column": "text"}), shown])
        queries = ["search=rude", "search=the+food&order=unsure", "sentiment=negative&group=3"]
        queries += ["theme=staff&sentiment=positive", "order=sure&page=900"]
        yield timed("Filter", *([(f"{base}/explore?{query}", None)] for query in queries))
        words = [{"word": word, "polarity": -0.5} for word in ("busy", "small", "ok")]
        yield corrections("word", words)
        yield corrections("row", [{"row": row, "label": "neutral"} for row in range(3)])
        yield corrections("theme", [{"name": n, "terms": n} for n in ("tacos", "patio", "salsa")])
        labels = ({"place": place, "label": "neutral"} for place in range(30))
        tries = ([(f"{base}/labels", label), (f"{base}/label", None)] for label in labels)
        yield timed("Label a row", *tries)
        yield timed("Make the report", [(f"{base}/report.html", None)])


PARTS = {
    speed: (9, ["Texts a request", "Clients", "sentail", "fastText", "Ratio", "By CPU time"]),
    endurance: (60, ["Seconds", "Answered", "Lost", "Median, ms", "99%, ms", "Memory, MB"]),
    workbench: (0, ["Action", "Median, s", "Slowest, s", "CPU, s"]),
}

if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=[part.__name__ for part in PARTS])
    parser.add_argument("--seconds", type=float, help="the length of each load")
    given = parser.parse_args()
    for part, (seconds, header) in PARTS.items():
        if given.only in (None, part.__name__):
            with TemporaryDirectory() as folder:
                print_table(header, part(given.data, Path(folder), given.seconds or seconds))
