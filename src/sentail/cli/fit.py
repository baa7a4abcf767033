"""`sentail fit`."""

import logging
from pathlib import Path
from typing import Annotated

from sentail.cli.inputs import (
    Files,
    Labelling,
    Reading,
    input_paths,
    labelled_rows,
)
from sentail.cli.options import Fitting, file_output
from sentail.cli.outputs import check_output, progress
from sentail.cli.pairing import Pairing


def fit(
    *,
    files: Files = None,
    output: Annotated[Path, file_output("The checker to write.")],
    pairing: Pairing,
    fitting: Fitting,
    labelling: Labelling,
    reading: Reading,
) -> None:
    """Fit a checker to labelled pairs.

    The labels are entailment and not_entailment, or entailment, contradiction and neutral.

    Examples:
      sentail fit pairs.csv -o claims.checker
      sentail fit pairs.csv --method sanate --wordnet wn-data-arb.tab -o sanate.checker
    """
    from sentail import Checker

    paths = input_paths(files)
    check_output(output, [*paths, *fitting.files, *pairing.files])
    with progress("Fitting"):
        arguments = fitting.arguments()
        rows = labelled_rows(paths, reading, labelling, True, pairing)
        texts, hypotheses, questions = pairing.sides(rows)
        Checker.fit(texts, hypotheses, rows["label"], questions=questions, **arguments).save(output)
    logging.getLogger("sentail").info(f"Fitted {output} to {rows.height:,} pairs.")
