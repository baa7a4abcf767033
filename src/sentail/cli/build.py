"""`sentail build`."""

import logging
from pathlib import Path
from typing import Annotated

from sentail.cli.groups import refuse_options
from sentail.cli.inputs import Files, Labelling, Reading, input_paths, labelled_rows
from sentail.cli.options import Building, Overrides, file_output
from sentail.cli.outputs import check_output, progress
from sentail.cli.scheduling import Scheduler, build_on_cluster
from sentail.cli.theming import TargetColumn


def build(
    *,
    files: Files = None,
    output: Annotated[Path, file_output("The lexicon to write.")],
    override: Overrides = None,
    target_column: TargetColumn = None,
    scheduler: Scheduler = None,
    building: Building,
    labelling: Labelling,
    reading: Reading,
) -> None:
    """Learn a lexicon from labelled texts.

    Examples:
      sentail build tweets.csv -o tweets.lexicon
      sentail build reviews.csv --label-column stars --labels 1=negative,5=positive -o my.lexicon
      sentail build mistakes.csv --from my.lexicon --override words.csv -o better.lexicon
    """
    from sentail import Lexicon
    from sentail.lexicon.building import read_words

    if target_column:
        refuse_options(
            "is not for targets, which are fitted here. Leave it out.", scheduler=scheduler
        )
    paths = input_paths(files)
    check_output(output, [*paths, *building.files, *(override or ())])
    arguments, corrections = building.arguments(), read_words(override or (), corrects=True)
    with progress("Building"):
        if scheduler is None:
            rows = labelled_rows(
                paths, reading, labelling, pairs=False, target_column=target_column
            )
            arguments |= {"targets": rows.get_column("target", default=None)}
            lexicon, count = Lexicon.build(rows["text"], rows["label"], **arguments), rows.height
        else:
            lexicon, count = build_on_cluster(scheduler, paths, reading, labelling, arguments)
        lexicon.with_entries(corrections).save(output)
    log = logging.getLogger("sentail")
    log.info(f"Built {output} from {count:,} texts.")
    if output.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        log.warning(f"{output} is no table, whatever its name. `sentail export` lists its words.")
