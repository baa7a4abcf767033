import os
from collections import Counter
from pathlib import Path

import polars as pl
import pytest

from sentail import Lexicon
from sentail.lexicon import METHODS
from sentail.tables.writing import write_table

pytest.importorskip("distributed")

NUMBERS = {"positive": 1, "neutral": 0, "negative": -1}


def assert_same_as_one_machine(sentail, arguments):
    """The shards and the order of every sum are the same, so the tolerance is zero."""
    alone = sentail(f"build {arguments} -o my.lexicon")
    expected = Path("my.lexicon").read_bytes()
    Path("my.lexicon").unlink()
    assert sentail(f"build {arguments} -o my.lexicon CLUSTER").err == alone.err
    assert Path("my.lexicon").read_bytes() == expected
    return alone.err


@pytest.fixture(scope="module")
def reviews(reviews):
    """Enough for two shards, and for tuning on a single fold, which is quicker."""
    return pl.concat([reviews] * 4)


@pytest.mark.parametrize("method", METHODS)
def test_every_method(sentail, reviews, method):
    write_table(reviews[:100], Path("part0.csv"))
    write_table(reviews[:0], Path("part1.tsv"))
    write_table(reviews[100:].rename({"text": "review"}), Path("part2.parquet"))
    assert_same_as_one_machine(sentail, f"part* --method {method}")


def test_many_shards_across_files_with_gaps_and_a_text_longer_than_a_shard(
    sentail, reviews, monkeypatch
):
    monkeypatch.setattr("sentail.lexicon.methods.corpus._SHARD_CHARACTERS", 30_000)
    odd = pl.DataFrame({"text": ["good " * 20_000, None, "é😀"], "label": ["pos", "neg", None]})
    rows = pl.concat([reviews[:500], odd, reviews[500:]], how="diagonal")
    for place, part in enumerate(rows.iter_slices(800)):
        write_table(part, Path(f"part{place}.csv"))
    assert_same_as_one_machine(sentail, "part*.csv")


def test_arabic_with_seeds_a_label_map_and_unlabelled_rows(sentail):
    rows = pl.read_csv(Path(__file__).parents[2] / "examples" / "reviews-ar.csv")
    stars = pl.col("label").replace_strict({"positive": 5, "negative": 1, "neutral": 3})
    pl.concat([rows] * 100).select("text", stars=stars).write_csv("in.csv")
    Path("seeds.csv").write_text("term,polarity\nطازج,1\nبطيء,-1\n")
    options = "--label-column stars --labels 1=negative,5=positive,3= --seeds seeds.csv"
    notes = assert_same_as_one_machine(sentail, f"in.csv {options}")
    assert "Arabic" in notes
    assert "Left out" in notes


def test_zero_is_settled_across_the_parts(sentail, reviews):
    numbered = reviews.with_columns(pl.col("label").replace_strict(NUMBERS))
    numbered.filter(pl.col("label") >= 0).write_csv("part0.csv")
    numbered.filter(pl.col("label") < 0).write_csv("part1.csv")
    notes = assert_same_as_one_machine(sentail, "part*.csv --method seed-count")
    assert "0 as neutral in 'part0.csv'" in notes
    assert Lexicon.load("my.lexicon").labels == ("negative", "neutral", "positive")


@pytest.mark.parametrize(
    "second",
    [
        "text,label\nFine,1\nFine,great\n",
        "text,other\nFine,1\n",
        "text,label\n",
        "text,label\na,\n",
    ],
)
def test_errors_are_those_of_one_machine(sentail, second):
    Path("a.csv").write_text("text,label\nGood,1\n")
    Path("b.csv").write_text(second)
    line = "build a.csv b.csv -o my.lexicon"
    together = sentail(f"{line} CLUSTER", status=1).err.replace(f"{Path.cwd()}/", "")
    assert together == sentail(line, status=1).err
    assert not Path("my.lexicon").exists()


def test_no_process_holds_the_whole_corpus(sentail, client, reviews, monkeypatch):
    from sentail.cluster import building

    def watched(corpus, *arguments):
        for process, rows in corpus.gather(lambda shard: (os.getpid(), len(shard.texts))):
            held[process] += rows
        return build_models(corpus, *arguments)

    held, build_models = Counter(), building.build_models
    monkeypatch.setattr(building, "build_models", watched)
    monkeypatch.setattr("sentail.tables.reading._frames", None)  # this process cannot read
    reviews.write_csv("in.csv")
    sentail("build in.csv -o my.lexicon --method seed-count CLUSTER")
    assert held.keys() == set(client.run(os.getpid).values())
    assert held.total() == reviews.height
    assert max(held.values()) < 0.51 * reviews.height


def test_a_worker_is_killed_halfway(sentail, reviews, kill_a_worker):
    reviews.write_csv("in.csv")
    kill_a_worker("sentail.lexicon.methods.objective", "predict", nth=20)
    assert_same_as_one_machine(sentail, "in.csv")


@pytest.mark.parametrize("on_cluster", [True, False])
def test_from_a_dask_dataframe(client, reviews, on_cluster):
    import dask.dataframe as dd

    from sentail import cluster

    # Sorted, the last partitions hold no -1.
    rows = reviews.with_columns(pl.col("label").replace_strict(NUMBERS)).sort("label")
    rows = pl.concat([rows, pl.DataFrame({"text": ["No label"]})], how="diagonal")
    frame = dd.from_pandas(rows.to_pandas(), npartitions=5)
    built = cluster.build(frame, client=client if on_cluster else None)
    expected = Lexicon.build(rows["text"], rows["label"])
    assert built.export().equals(expected.export())
    assert built.score(rows["text"]).equals(expected.score(rows["text"]))
