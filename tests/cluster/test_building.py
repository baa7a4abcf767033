from pathlib import Path

import numpy as np
import polars as pl
import pytest

from sentail import Lexicon
from sentail.lexicon import METHODS
from sentail.tables.writing import write_table

pytest.importorskip("distributed")

# Sums in single precision depend on how the rows are grouped.
TOLERANCE = 0.01
NUMBERS = {"positive": 1, "neutral": 0, "negative": -1}


def assert_alike(one, other, texts):
    assert (one.lang, one.method, one.labels) == (other.lang, other.method, other.labels)
    words, others = (lexicon.export().sort("term") for lexicon in (one, other))
    assert words.select("term", "count").equals(others.select("term", "count"))
    np.testing.assert_allclose(words["polarity"], others["polarity"], atol=TOLERANCE)
    np.testing.assert_allclose(one.probabilities(texts), other.probabilities(texts), atol=TOLERANCE)


def assert_same_as_one_machine(sentail, arguments, texts):
    alone = sentail(f"build {arguments} -o my.lexicon")
    expected = Lexicon.load("my.lexicon")
    Path("my.lexicon").unlink()
    assert sentail(f"build {arguments} -o my.lexicon CLUSTER").err == alone.err
    assert_alike(Lexicon.load("my.lexicon"), expected, texts)
    return alone.err


@pytest.mark.parametrize("method", METHODS)
def test_every_method(sentail, reviews, method):
    write_table(reviews[:100], Path("part0.csv"))
    write_table(reviews[:0], Path("part1.tsv"))
    write_table(reviews[100:].rename({"text": "review"}), Path("part2.parquet"))
    assert_same_as_one_machine(sentail, f"part* --method {method}", reviews["text"])


def test_arabic_with_seeds_a_label_map_and_unlabelled_rows(sentail):
    rows = pl.read_csv(Path(__file__).parents[2] / "examples" / "reviews-ar.csv")
    stars = pl.col("label").replace_strict({"positive": 5, "negative": 1, "neutral": 3})
    rows.select("text", stars=stars).write_csv("in.csv")
    Path("seeds.csv").write_text("term,polarity\nطازج,1\nبطيء,-1\n")
    options = "--label-column stars --labels 1=negative,5=positive,3= --seeds seeds.csv"
    notes = assert_same_as_one_machine(sentail, f"in.csv {options}", rows["text"])
    assert "Arabic" in notes
    assert "Left out" in notes


def test_zero_is_settled_across_the_parts(sentail, reviews):
    numbered = reviews.with_columns(pl.col("label").replace_strict(NUMBERS))
    numbered.filter(pl.col("label") >= 0).write_csv("part0.csv")
    numbered.filter(pl.col("label") < 0).write_csv("part1.csv")
    notes = assert_same_as_one_machine(sentail, "part*.csv --method seed-count", reviews["text"])
    assert "0 as neutral in 'part0.csv'" in notes
    assert Lexicon.load("my.lexicon").labels == ("negative", "neutral", "positive")


@pytest.mark.parametrize(
    "second",
    ["text,label\nFine,1\nFine,great\n", "text,other\nFine,1\n", "text,label\n", "text,label\na,\n"],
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

    def rows_held(dask_worker):
        parts = [value.shards for value in dask_worker.data.values() if hasattr(value, "shards")]
        return sum(len(shard.texts) for part in parts for shard in part if hasattr(shard, "texts"))

    def watched(corpus, *arguments):
        model = build_model(corpus, *arguments)
        held.extend(client.run(rows_held).values())
        return model

    held, build_model = [], building.build_model
    monkeypatch.setattr(building, "build_model", watched)
    monkeypatch.setattr("sentail.tables.reading._frames", None)  # this process cannot read
    reviews.write_csv("in.csv")
    sentail("build in.csv -o my.lexicon CLUSTER")
    assert held == [450, 450]


def test_a_worker_is_killed_halfway(sentail, reviews, kill_a_worker):
    reviews.write_csv("in.csv")
    kill_a_worker("sentail.lexicon.methods.objective", "_cue_weights", nth=20)
    assert_same_as_one_machine(sentail, "in.csv", reviews["text"])


@pytest.mark.parametrize("on_cluster", [True, False])
def test_from_a_dask_dataframe(client, reviews, on_cluster):
    import dask.dataframe as dd

    from sentail import cluster

    # Sorted, the last partitions hold no -1.
    rows = reviews.with_columns(pl.col("label").replace_strict(NUMBERS)).sort("label")
    rows = pl.concat([rows, pl.DataFrame({"text": ["No label"]})], how="diagonal")
    frame = dd.from_pandas(rows.to_pandas(), npartitions=5)
    built = cluster.build(frame, client=client if on_cluster else None)
    assert_alike(built, Lexicon.build(rows["text"], rows["label"]), rows["text"])
