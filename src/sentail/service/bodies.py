"""What the API takes and gives. The schema at /openapi.json is made from these."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from sentail.service import limits

Sentiment = Literal["negative", "neutral", "positive"]
Verdict = Literal["entailment", "neutral", "contradiction", "not_entailment"]
Texts = Annotated[
    list[str | None],
    Field(max_length=limits.TEXTS, examples=[["The food was not bad at all", "Rude staff"]]),
]
Term = Annotated[str, Field(max_length=limits.TERM_CHARACTERS)]
ThemeNames = Annotated[list[Term], Field(max_length=limits.THEMES)]
ThemeTerms = Annotated[
    dict[Term, Annotated[list[Term], Field(max_length=limits.TERMS)]],
    Field(max_length=limits.THEMES),
]
Notes = Annotated[list[str], Field(description="What the command would say on standard error.")]


class Body(BaseModel):
    """A field that is misspelt or of another type is an error, and never ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


class ScoreRequest(Body):
    texts: Texts
    explain: bool = Field(False, description="Add `evidence`, the words that decided.")


class AspectsRequest(Body):
    texts: Texts
    # Never one string, which `Lexicon.aspects` could take for the name of a file.
    themes: ThemeNames | ThemeTerms | None = Field(
        default=None,
        description="Names, or names with their terms. By default the server's, or those that fit.",
        examples=[["price", "staff"]],
    )


class Pair(Body):
    text: str | list[str] | None = Field(description="The source, or a list of passages.")
    hypothesis: str | None = Field(description="A claim, a summary or an answer.")
    question: str | None = Field(default=None, description="What the hypothesis answers.")


class EntailRequest(Body):
    pairs: list[Pair] = Field(
        max_length=limits.PAIRS,
        examples=[[{"text": "Sales rose by 5%", "hypothesis": "Sales fell"}]],
    )


class Score(BaseModel):
    sentiment: Sentiment
    polarity: float | None = Field(description="P(positive) - P(negative). Null under a rule.")
    confidence: float | None = Field(description="The probability of `sentiment`.")
    coverage: float = Field(description="The share of words that the lexicon knows.")
    language: str = Field(description="Its code, or `und` for one that the lexicon does not read.")
    evidence: str | None = Field(None, description="With `explain`: the words that decided.")


class ScoreReply(BaseModel):
    results: list[Score] = Field(description="One for each text, in order.")
    notes: Notes


class Mention(BaseModel):
    row: int = Field(description="The place of its text in `texts`, from 0.")
    theme: str
    term: str
    start: int = Field(description="In the text, counted in code points.")
    end: int
    sentiment: Sentiment
    polarity: float
    evidence: str


class AspectsReply(BaseModel):
    results: list[Mention] = Field(description="One for each mention of a theme.")
    notes: Notes


class Claim(BaseModel):
    start: int = Field(description="In the hypothesis, counted in code points.")
    end: int
    claim: str
    verdict: Verdict
    probability: float | None
    reason: str
    passage: str = Field(description="The evidence.")
    source: int | None = Field(description="The place of the deciding passage in its list.")


class Judgement(BaseModel):
    verdict: Verdict
    probability: float | None
    reason: str
    support: float = Field(description="The share of the claims that are entailed.")
    claims: list[Claim]


class EntailReply(BaseModel):
    results: list[Judgement] = Field(description="One for each pair, in order.")
    notes: Notes


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Error(BaseModel):
    error: str = Field(description="The cause, and what to do about it.")
    field: str | None = Field(description="The field at fault, such as `texts[3]`, if any is.")
