"""Sources and answers as prose and terms, with the way back to what the user gave."""

from collections.abc import Sequence

import numpy as np

from sentail.entailment.evidence import SourceIndex
from sentail.entailment.judge import Pairs, Source
from sentail.entailment.reading.terms import Terms
from sentail.entailment.reading.words import Glossary
from sentail.entailment.runs import ranges
from sentail.text.documents import Document, read_answer, read_document
from sentail.text.kernels import Array


class Sources:
    """Some sources, read once for any number of claims."""

    def __init__(self, sources: Sequence[Source], glossary: Glossary) -> None:
        self.given = sources
        read = {
            passage: _or_as_it_came(read_document(passage)) for passage in set().union(*sources)
        }
        self.documents = [read[passage] for source in sources for passage in source]
        sizes = np.array([len(source) for source in sources])
        # By passage: its source, and its place there.
        source, self.place = ranges(np.zeros_like(sizes), sizes)
        self.terms = Terms([found.text for found in self.documents], glossary, of_source=True)
        self.index = SourceIndex(self.terms, source, len(sources))


def _or_as_it_came(document: Document) -> Document:
    """So that markup with no text in it still has something to compare."""
    return document if any(map(str.isalnum, document.text)) else Document(document.original)


def read_claims(pairs: Pairs, glossary: Glossary) -> tuple[list[Document], Terms]:
    """Each hypothesis as prose, and the terms of them all. Each sentence is a claim."""
    answers = list(map(_or_as_it_came, map(read_answer, pairs.hypotheses, pairs.questions)))
    return answers, Terms([answer.text for answer in answers], glossary, of_source=False)


def original_spans(
    documents: list[Document], text: Array, start: Array, end: Array, context: bool = False
) -> Array:
    """Offsets into prose as offsets into what the user gave, in two columns."""
    spans = np.column_stack([start, end]).astype(np.int64)
    rewritten = np.array([document.text is not document.original for document in documents], bool)
    for row in np.flatnonzero(rewritten[text]).tolist():
        spans[row] = documents[text[row]].span(*spans[row].tolist(), context=context)
    return spans
