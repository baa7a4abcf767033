"""From a judge's verdicts on claims to what callers get: a row a claim, or a row a pair."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, LABELS, Pairs, Source, Verdicts
from sentail.entailment.quoting import quote
from sentail.text.kernels import Array

_LONGEST_SENTENCE = 160


class Claim(NamedTuple):
    """One sentence of a hypothesis, with its own verdict."""

    start: int  # offsets in the hypothesis
    end: int
    claim: str
    verdict: str
    probability: float | None
    reason: str
    passage: str  # its evidence. Sentences that are not neighbours have " … " between them.
    source: int | None  # the place in its list of the passage that decided


_TYPES = (pl.Int64, pl.Int64, pl.String, pl.String, pl.Float64, pl.String, pl.String, pl.Int64)
CLAIM_SCHEMA = {"row": pl.Int64, **dict(zip(Claim._fields, _TYPES, strict=True))}
PAIR_SCHEMA = {name: CLAIM_SCHEMA[name] for name in ("row", "verdict", "probability", "reason")}
PAIR_SCHEMA["support"] = pl.Float64


def deciding_claims(found: Verdicts) -> Array:
    """For each pair in turn: a contradicted claim if it has one, and else its least probable."""
    rank = np.nan_to_num(found.probability) + (found.verdict == ENTAILMENT)
    order = np.lexsort((rank - 2 * (found.verdict == CONTRADICTION), found.row))
    return np.asarray(order[np.diff(found.row[order], prepend=-1) != 0])


def pair_reasons(pairs: Pairs, found: Verdicts, deciding: Array) -> list[str]:
    """The deciding claim's reason, with that claim and its evidence unless there is no more."""
    counts = np.bincount(found.row)[found.row]
    columns = (
        found.row,
        pairs.source[found.row],
        counts,
        found.verdict,
        found.span,
        found.evidence[:, 0],
    )
    reasons = []
    for claim, (row, source, count, verdict, first, last, passage, start, end) in zip(
        deciding.tolist(), np.column_stack(columns)[deciding].tolist(), strict=True
    ):
        reason, passages = found.reason[claim], pairs.sources[source]
        if count > 1:
            part = quote([pairs.hypotheses[row][first:last].removesuffix(".")], _LONGEST_SENTENCE)
            holds = verdict == ENTAILMENT
            opening = "Every part holds, and the weakest is" if holds else "This part fails:"
            reason = f"{opening} {part}. {reason}"
        is_part = len(passages) > 1 or end - start < len(passages[0]) - 3
        if passage >= 0 and is_part and not found.reason[claim].startswith("The sources disagree"):
            reason += (
                f" Passage: {quote([_abridged(passages[passage][start:end])], _LONGEST_SENTENCE)}"
            )
        reasons.append(reason)
    return reasons


def pair_table(parts: Iterable[tuple[Pairs, Verdicts, Array]]) -> pl.DataFrame:
    """A row for each pair of these parts, in the order of `row`."""
    frames = [pl.DataFrame(schema=PAIR_SCHEMA), *(pair_frame(*part) for part in parts)]
    return pl.concat(frames).sort("row")


def claim_table(parts: Iterable[tuple[Pairs, Verdicts, Array]]) -> pl.DataFrame:
    """The same for each claim. Those of one pair keep their order."""
    frames = [pl.DataFrame(schema=CLAIM_SCHEMA), *(claim_frame(*part) for part in parts)]
    return pl.concat(frames).sort("row", maintain_order=True)


def pair_frame(pairs: Pairs, found: Verdicts, rows: Array) -> pl.DataFrame:
    """A row a pair. `rows` gives each pair's number."""
    deciding = deciding_claims(found)
    entailed, own = np.bincount(found.row, found.verdict == ENTAILMENT), found.row[deciding]
    return pl.DataFrame(
        [
            pl.Series("row", rows[found.row[deciding]]),
            pl.Series("verdict", LABELS).gather(found.verdict[deciding]),
            pl.Series("probability", found.probability[deciding], nan_to_null=True),
            pl.Series("reason", map(_encodable, pair_reasons(pairs, found, deciding)), pl.String),
            pl.Series("support", entailed[own] / np.bincount(found.row)[own]),
        ]
    )


def claims_of(pairs: Pairs, found: Verdicts) -> list[Claim]:
    columns = (found.row, found.span, found.verdict, found.probability, found.evidence)
    return [
        Claim(
            start,
            end,
            pairs.hypotheses[row][start:end],
            LABELS[verdict],
            None if np.isnan(probability) else probability,
            reason,
            _passage(pairs.sources[pairs.source[row]], evidence),
            evidence[0][0] if evidence[0][0] >= 0 else None,
        )
        for reason, row, (start, end), verdict, probability, evidence in zip(
            found.reason, *(column.tolist() for column in columns), strict=True
        )
    ]


def claim_frame(pairs: Pairs, found: Verdicts, rows: Array) -> pl.DataFrame:
    """A row a claim. `rows` gives each pair's number."""
    records = [
        (row, *(_encodable(cell) if isinstance(cell, str) else cell for cell in claim))
        for row, claim in zip(rows[found.row].tolist(), claims_of(pairs, found), strict=True)
    ]
    return pl.DataFrame(records, CLAIM_SCHEMA, orient="row")


def _abridged(evidence: str) -> str:
    """Of a list or a table, the heading and the line that decided."""
    first, *others = evidence.splitlines() or [""]
    return f"{first[:60]} … {others[-1]}" if len(others) > 1 else evidence


def _passage(source: Source, evidence: list[list[int]]) -> str:
    parts = []
    for place, spans in groupby(sorted(s for s in evidence if s[0] >= 0), lambda span: span[0]):
        (_, start, end), *rest = spans
        for _, next_start, next_end in rest:
            if next_start - end > 3 or source[place][end:next_start].strip():
                parts.append(source[place][start:end])
                start = next_start
            end = max(end, next_end)
        parts.append(source[place][start:end])
    return " … ".join(parts)


def _encodable(string: str) -> str:
    """Without lone surrogates, which polars cannot hold."""
    return string.encode(errors="replace").decode()
