"""What a person takes away. Each is made by the code that the commands use."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from sentail.lexicon.aspects.themes import theme_columns
from sentail.report import Report, text_report
from sentail.scored import score_cells
from sentail.service.workbench.results import Results
from sentail.service.workbench.sampling import Sample
from sentail.tables.columns import append_columns
from sentail.tables.writing import write_table

DOWNLOADS = ("scored.xlsx", "scored.csv", "report.html", "themes.csv", "improved.lexicon")


def report_of(results: Results, sample: Sample, by: str = "") -> Report:
    """The report on the texts, broken down by a column if one is named."""
    dataset = results.dataset
    shown = [dataset.analysis.text_column, *({by} & set(dataset.rows.columns))]
    rows = dataset.rows.select(dataset.rows[name] for name in dict.fromkeys(shown))
    return text_report(
        rows, results.lexicon, by=by or None, text_column=shown[0], title=dataset.analysis.name
    )


def download(name: str, results: Results, sample: Sample, by: str = "") -> bytes:
    """The bytes of one of `DOWNLOADS`."""
    if name == "report.html":
        return report_of(results, sample, by).html.encode()
    with TemporaryDirectory() as folder:
        path = Path(folder) / name
        if name == "improved.lexicon":
            results.lexicon.save(path)
        elif name == "themes.csv":
            write_table(results.theme_table, path)
        else:
            write_table(_scored(results, sample), path)
        return path.read_bytes()


def _scored(results: Results, sample: Sample) -> pl.DataFrame:
    dataset, is_corrected = results.dataset, results.table["is_corrected"]
    scores = score_cells(results.lexicon, dataset.cells, explain=True)
    scores = scores.with_columns(
        sentiment=pl.when(is_corrected).then(results.table["outcome"]).otherwise("sentiment"),
        corrected=is_corrected,
        sample_label=sample.column(),
    )
    themes = theme_columns(results.lexicon, dataset.texts, results.themes)
    return append_columns(dataset.rows, append_columns(scores, themes))
