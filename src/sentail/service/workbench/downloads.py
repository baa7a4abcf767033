"""What a person takes away. Each is made by the code that the commands use."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from sentail.lexicon.aspects.themes import theme_columns
from sentail.report import Report, count_texts, text_page
from sentail.report.sample import TrueShares
from sentail.scored import score_cells
from sentail.service.workbench.results import Results
from sentail.service.workbench.sampling import Sample
from sentail.tables.columns import append_columns
from sentail.tables.writing import write_table

DOWNLOADS = ("scored.xlsx", "scored.csv", "report.html", "themes.csv", "improved.lexicon")
_FEWEST_REPORTED = 30  # labels. With fewer, the true shares are too rough to lead a report.


def report_of(results: Results, sample: Sample, by: str, lang: str) -> Report:
    """The report on the texts, in the language `lang`, broken down by a column if one is named."""
    dataset = results.dataset
    shown = [dataset.analysis.text_column, *({by} & set(dataset.rows.columns))]
    counted = count_texts(
        dataset.rows.select(dataset.rows[name] for name in dict.fromkeys(shown)),
        results.lexicon,
        themes=results.themes or None,
        by=by or None,
        text_column=shown[0],
        scores=_scores(results, explain=False),
    )
    if len(sample.rows) >= _FEWEST_REPORTED and (shares := sample.shares()) is not None:
        counted = counted._replace(true_shares=TrueShares(shares, len(sample.rows)))
    return text_page(counted, title=dataset.analysis.name, page_lang=lang)


def download(name: str, results: Results, sample: Sample, by: str, lang: str) -> bytes:
    """The bytes of one of `DOWNLOADS`."""
    if name == "report.html":
        return report_of(results, sample, by, lang).html.encode()
    with TemporaryDirectory() as folder:
        path = Path(folder) / name
        if name == "improved.lexicon":
            results.lexicon.save(path)
        elif name == "themes.csv":
            write_table(results.theme_table, path)
        else:
            write_table(_scored(results, sample), path)
        return path.read_bytes()


def _scores(results: Results, explain: bool) -> pl.DataFrame:
    """The columns of `score`. A corrected row has the person's sentiment, and no confidence."""
    is_corrected, own = results.table["is_corrected"], results.table["outcome"]
    return score_cells(results.lexicon, results.dataset.cells, explain).with_columns(
        sentiment=pl.when(is_corrected).then(own).otherwise("sentiment"),
        confidence=pl.when(~is_corrected).then("confidence"),
        corrected=is_corrected,
    )


def _scored(results: Results, sample: Sample) -> pl.DataFrame:
    scores = _scores(results, explain=True).with_columns(sample_label=sample.column())
    themes = theme_columns(results.lexicon, results.dataset.texts, results.themes)
    return append_columns(results.dataset.rows, append_columns(scores, themes))
