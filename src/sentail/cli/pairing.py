"""The options that say where the pairs of `entail`, `fit`, `evaluate` and `report` come from."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from sentail.cli.groups import refuse_options
from sentail.cli.options import option
from sentail.cli.paths import expanded
from sentail.errors import SentailError

if TYPE_CHECKING:
    from polars import DataFrame, Series

    from sentail.tables.columns import Role

    Sides = tuple[Series | list[list[str]], Series, Series | None]

_SMALL_SOURCES = 20_000  # characters


@dataclass(frozen=True)
class Pairing:
    hypothesis_column: Annotated[
        str | None, option("name", "The column of hypotheses, by name or by number from 1.")
    ] = None
    question_column: Annotated[
        str | None, option("name", "The column of questions, which complete short answers.")
    ] = None
    source: Annotated[
        list[str] | None,
        option("file", "A document to check every row against, for a text. May be repeated."),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.hypothesis_column or self.question_column or self.source)

    @cached_property
    def files(self) -> list[str]:
        """The paths of the documents, with patterns expanded."""
        if "-" in (self.source or ()):
            raise SentailError("--source takes a file, and not standard input. Name the document.")
        return list(dict.fromkeys(expanded(self.source or [])))

    @cached_property
    def documents(self) -> dict[str, str]:
        """Each document's text, under its file's name, or its path where two have one name."""
        from sentail.tables.prose import read_prose

        names = [Path(path).name for path in self.files]
        names = names if len(set(names)) == len(names) else self.files
        return {name: read_prose(path) for name, path in zip(names, self.files, strict=True)}

    @property
    def is_small(self) -> bool:
        return sum(map(len, self.documents.values())) < _SMALL_SOURCES

    def columns(self, first: "DataFrame", text_column: str | None) -> dict["Role", str]:
        """The column of each role, from a table's first rows."""
        from sentail.tables.pairs import pair_columns

        if self.source:
            refuse_options(
                "cannot go with --source, which gives the text. For the column to check, "
                "give --hypothesis-column.",
                text_column=text_column,
            )
        return pair_columns(
            first,
            text_column,
            self.hypothesis_column,
            self.question_column,
            has_texts=not self.source,
        )

    def sides(self, rows: "DataFrame") -> "Sides":
        """The texts, hypotheses and questions of rows whose columns are named after their roles."""
        texts = [list(self.documents.values())] * rows.height if self.source else rows["text"]
        return texts, rows["hypothesis"], rows.get_column("question", default=None)
