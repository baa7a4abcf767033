"""The options that choose a lexicon or a checker, and the objects that they stand for."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from sentail.cli.groups import refuse_options
from sentail.errors import SentailError, unknown_choice

if TYPE_CHECKING:
    from sentail import Checker, Lexicon

LEXICON_METHODS = "learned (the default), ra-sr, ra-sr-complement or seed-count"
CHECKER_METHODS = "aligned (the default), ate, sanate or neural"


def option(metavar: str, help: str) -> Any:
    """An option with a value, named after its parameter."""
    return Option(metavar=f"<{metavar}>", help=help, show_default=False)


Lang = Annotated[
    str | None,
    option("code", "The language: en, ar, es... By default the lexicon's or checker's, or found."),
]
LexiconFile = Annotated[
    str | None, option("file", "A built lexicon or a word list, in place of the shipped lexicon.")
]
Overrides = Annotated[
    list[str] | None, option("file", "A word list that corrects the lexicon. May be repeated.")
]
TableOutput = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="<file>",
        readable=False,
        help="A .csv, .tsv, .jsonl, .parquet or .xlsx file. By default, standard output.",
    ),
]


def file_output(help: str) -> Any:
    return Option("--output", "-o", metavar="<file>", readable=False, help=help)


@dataclass(frozen=True)
class Scoring:
    lang: Lang = None
    lexicon: LexiconFile = None
    override: Overrides = None
    rule: Annotated[
        str | None, option("name", "cnsa: count opinion words by the CNSA-MSA-SAT rule.")
    ] = None

    @property
    def files(self) -> list[str | None]:
        return [self.lexicon, *(self.override or ())]

    @property
    def is_ready_made(self) -> bool:
        """Whether it needs no vocabulary built, which is slow work unless kernels are compiled."""
        from sentail.tables.archive import is_archive

        return not (self.override or self.rule) and (not self.lexicon or is_archive(self.lexicon))

    def load(self) -> "Lexicon":
        from sentail import Lexicon

        if self.lexicon is None:
            return self.corrected(Lexicon.default(self.lang))
        return self.corrected(Lexicon.load(self.lexicon, self.lang))

    def corrected(self, lexicon: "Lexicon") -> "Lexicon":
        for path in self.override or ():
            lexicon = lexicon.with_entries(path)
        return lexicon


@dataclass(frozen=True)
class Building:
    lang: Lang = None
    method: Annotated[str | None, option("name", f"{LEXICON_METHODS}.")] = None
    seeds: Annotated[
        list[str] | None,
        option("file", "A word list to start from, in place of the shipped one. May be repeated."),
    ] = None
    no_seeds: Annotated[bool, Option("--no-seeds", help="Start from no words at all.")] = False
    start: Annotated[
        str | None,
        Option("--from", metavar="<file>", help="A lexicon to continue from, or: shipped."),
    ] = None

    @property
    def files(self) -> list[str | None]:
        return [*(self.seeds or ())]  # a lexicon may replace the one that it continues from

    def arguments(self) -> dict[str, Any]:
        """For `Lexicon.build`."""
        from sentail.lexicon import METHODS, Lexicon

        if self.method not in (None, *METHODS):
            raise unknown_choice("lexicon method", self.method, METHODS)
        if self.no_seeds:
            refuse_options("cannot go with --no-seeds. Give one of the two.", seeds=self.seeds)
        seeds: object = {} if self.no_seeds else self.seeds or None
        start = None
        if self.start is not None:
            is_shipped = self.start == "shipped"
            start = (
                Lexicon.default(self.lang) if is_shipped else Lexicon.load(self.start, self.lang)
            )
        return {
            "lang": self.lang,
            "method": self.method or METHODS[0],
            "seeds": seeds,
            "start": start,
        }


@dataclass(frozen=True)
class Fitting:
    lang: Lang = None
    method: Annotated[str | None, option("name", f"{CHECKER_METHODS}.")] = None
    lexicon: LexiconFile = None
    wordnet: Annotated[
        str | None,
        option("source", "Synonyms: a wordnet's .tab file, or the name of one installed with wn."),
    ] = None
    model: Annotated[
        str | None, option("source", "For neural: a model's name on Hugging Face, or its folder.")
    ] = None

    @property
    def files(self) -> list[str | None]:
        in_model = Path(self.model).glob("*") if self.model else ()
        return [self.lexicon, self.wordnet, *map(str, in_model)]

    def arguments(self) -> dict[str, Any]:
        """For `Checker.default` and `Checker.fit`, with the files read once for every fold."""
        from sentail.entailment.methods import METHODS, settle_options

        method = self.method or METHODS[0]
        lang, options = settle_options(method, self.lang, self.lexicon, self.wordnet, self.model)
        return {"lang": lang, "method": method, **vars(options)}


@dataclass(frozen=True)
class Checking(Fitting):
    checker: Annotated[
        str | None, option("file", "A checker from `sentail fit`, in place of the shipped one.")
    ] = None
    threshold: Annotated[
        float | None, option("p", "The probability, 0 to 1, that a claim must reach. Usually 0.5.")
    ] = None

    @property
    def files(self) -> list[str | None]:
        return [self.checker, *super().files]

    def is_ready_made(self, checker: "Checker") -> bool:
        """The other methods and these options build a vocabulary, which is slow unless compiled."""
        return checker.method == "aligned" and not (self.lexicon or self.wordnet)

    def load(self) -> "Checker":
        from sentail import Checker

        if self.checker is None:
            return self.adjusted(Checker.default(**self.arguments()))
        refuse_options(
            "cannot go with --checker, which holds its own. Give it to `sentail fit`.",
            lexicon=self.lexicon,
            wordnet=self.wordnet,
            model=self.model,
        )
        checker = Checker.load(self.checker)
        for name in ("lang", "method"):
            own, given = getattr(checker, name), getattr(self, name)
            if given not in (None, own):
                raise SentailError(
                    f"{self.checker} was not made with --{name} {given}. Leave that option out."
                )
        return self.adjusted(checker)

    def adjusted(self, checker: "Checker") -> "Checker":
        return checker if self.threshold is None else checker.with_threshold(self.threshold)


def refuse_for_other_task(
    pairs: bool, scoring: Scoring, checking: Checking, **for_texts: object
) -> None:
    """In a command that takes texts or pairs, raise if an option is for the other kind."""
    if pairs:
        why = "is for sentiment, but this file has a hypothesis column. Leave the option out."
        refuse_options(why, override=scoring.override, rule=scoring.rule, **for_texts)
    else:
        refuse_options(
            "is for pairs, but no hypothesis column was found. Name it with --hypothesis-column.",
            checker=checking.checker,
            wordnet=checking.wordnet,
            model=checking.model,
            threshold=checking.threshold is not None,
        )
