import os

import pandas as pd
import pytest

from sentail import Checker, Lexicon, SentailError

pytest.importorskip("distributed")
dd = pytest.importorskip("dask.dataframe")
cluster = pytest.importorskip("sentail.cluster")
pytestmark = pytest.mark.filterwarnings("error:Sending large graph")


def assert_added(computed, rows, results):
    assert computed.index.equals(rows.index)
    assert computed.iloc[:, : rows.shape[1]].columns.equals(rows.columns)
    added = computed.iloc[:, rows.shape[1] :].reset_index(drop=True)
    added.columns = added.columns.str.removesuffix("_sentail")
    pd.testing.assert_frame_equal(added, results.to_pandas(), check_dtype=False, check_exact=True)


def test_score_keeps_any_index_and_every_column(client, reviews):
    rows = reviews.to_pandas().rename(columns={"label": "sentiment", "text": "body"})
    rows.loc[::50, "body"] = None
    rows.index = rows.index % 7
    lexicon = Lexicon.default().with_entries({"fresh": -1})
    frame = dd.from_pandas(rows, npartitions=4, sort=False)
    with client.as_current():
        scored = cluster.score(lexicon, frame, "body", explain=True)
        assert isinstance(scored, dd.DataFrame)
        computed = scored.compute()
    assert_added(computed, rows, lexicon.score(rows["body"], explain=True))
    assert computed.dtypes.equals(scored.dtypes)
    assert "sentiment_sentail" in computed


def test_a_series_with_an_empty_partition_and_no_cluster():
    texts = dd.from_pandas(pd.Series(["x", "Superb", "Awful"]), npartitions=3)
    scored = cluster.score(Lexicon.default(), texts[texts != "x"]).compute(scheduler="sync")
    expected = Lexicon.default().score(["Superb", "Awful"])
    assert_added(scored, pd.DataFrame({"text": ["Superb", "Awful"]}, [1, 2]), expected)


@pytest.mark.parametrize("method", ["aligned", "ate"])
def test_entail(client, claims, method):
    rows, checker = claims.to_pandas(), Checker.default("en", method)
    with client.as_current():
        computed = cluster.entail(checker, dd.from_pandas(rows, npartitions=3)).compute()
    assert_added(computed, rows, checker.check_many(rows["text"], rows["hypothesis"]))


@pytest.mark.parametrize("source", ["frame", "large", "files"])
def test_the_lexicon_is_opened_once_on_each_worker(client, sentail, reviews, tmp_path, source):
    def opened(ballast):
        with (tmp_path / "openings").open("a") as file:
            print(os.getpid(), file=file)
        return Lexicon.default("en")

    class Counted(Lexicon):
        def __reduce__(self):
            return opened, (bytes(11_000_000 * (source == "large")),)

    lexicon = Counted({"en": None})
    if source != "files":
        frame = dd.from_pandas(reviews.to_pandas(), npartitions=12)
        with client.as_current():
            cluster.score(lexicon, frame).compute()
    else:
        for place, part in enumerate(reviews.iter_slices(75)):
            part.write_csv(f"{place}.csv")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("sentail.cli.options.Scoring.load", lambda _: lexicon)
            sentail("score *.csv CLUSTER")
    processes = (tmp_path / "openings").read_text().split()
    assert len(processes) == len(set(processes)) > 0


def test_mistakes_are_named_before_any_work(reviews):
    frame, lexicon = dd.from_pandas(reviews.to_pandas(), npartitions=2), Lexicon.default()
    for call, message in [
        (lambda: lexicon.score(frame["text"]), "sentail.cluster"),
        (lambda: Lexicon.build(frame["text"], frame["label"]), "sentail.cluster"),
        (lambda: cluster.score(lexicon, frame, "body"), "text_column one of"),
        (lambda: cluster.score(lexicon, frame, rule="other"), "Unknown rule"),
        (lambda: cluster.score(lexicon, reviews.to_pandas()), "Dask DataFrame"),
        (lambda: cluster.build(frame["text"]), "Dask DataFrame"),
    ]:
        with pytest.raises(SentailError, match=message):
            call()
