"""The parts that words play in negation and emphasis. data/*/grammar.tsv assigns them."""

(
    PLAIN,  # also a phrase that only looks like negation: "no doubt"
    NEGATOR,  # not, nobody, لم: negates the rest of its clause
    NEVER,  # a negator that a later DEGREE word turns into praise: "never been so happy"
    MA,  # ما, which negates unless a word beside it shows another use
    WITHOUT,  # without, بدون: negates a few words, and undoes a negation that it stands in
    NON,  # non, غير: the same, for one word
    CONTRAST,  # but, لكن: ends a clause, and what follows counts for more
    CONCESSION,  # although, رغم: opens a clause that counts for less
    CONDITION,  # if, لو: opens a clause that is not asserted
    SUBORDINATOR,  # because, حيث: opens a clause
    AND,  # ends a negation but not its clause
    OR,  # carries a negation on to the next word, even out of a set phrase: "no fuss or delay"
    EXCEPT,  # except, إلا: ends a negation
    THAT,  # that, أن: a negator after it undoes one before it
    INTENSIFIER,  # very: strengthens the next word
    DEGREE,  # so, such: an intensifier, see NEVER
    INTENSIFIER_AFTER,  # جدا: strengthens the word before it
    DOWNTONER,  # slightly
    DOWNTONER_AFTER,  # قليلا
    BEFORE_PRONOUN_MA,  # كل, بعد: ما after it is a pronoun
    AFTER_PRONOUN_MA,  # هو, أجمل: ما before it asks or exclaims
    OBJECT,  # a pronoun that may stand inside a set phrase: "let me down"
    ABBREVIATION,  # a dot after it ends no sentence
    PAUSE,  # a comma: ends a clause
    FULL_STOP,  # ends a sentence
    # Only the shipped lexicons assign the rest, in lexicon/data/seeds/*-context.tsv.
    WITNESS,  # could, seen, ever: turns a negator beside or before it into a NEVER
    COMPARATIVE,  # better, أجمل: escapes a NEVER, as in "could not be better"
    POINTER,  # this, their: the adjective after it is taken for granted, and so not negated
    FILLER,  # the, my, two: may stand inside a set phrase, as an OBJECT may: "lost all my data"
    PEAK,  # record high: a phrase that is a rise, if a measure stands near
    TROUGH,  # lowest level: the same for a fall
    FOREIGN,  # une, nicht: a small word of another language
) = range(32)

# Bits of a form's traits.
JOINED = 1  # it starts with the Arabic "and"
SELF_NEGATED = 2  # it holds its own negator: ماعجبنيش

ROLES_BY_NAME = {
    "plain": PLAIN,
    "negator": NEGATOR,
    "never": NEVER,
    "negator-or-pronoun": MA,
    "without": WITHOUT,
    "non": NON,
    "contrast": CONTRAST,
    "concession": CONCESSION,
    "condition": CONDITION,
    "subordinator": SUBORDINATOR,
    "and": AND,
    "or": OR,
    "except": EXCEPT,
    "that": THAT,
    "intensifier": INTENSIFIER,
    "degree": DEGREE,
    "intensifier-after": INTENSIFIER_AFTER,
    "downtoner": DOWNTONER,
    "downtoner-after": DOWNTONER_AFTER,
    "before-pronoun": BEFORE_PRONOUN_MA,
    "after-pronoun": AFTER_PRONOUN_MA,
    "object": OBJECT,
    "abbreviation": ABBREVIATION,
    "pause": PAUSE,
    "full-stop": FULL_STOP,
    "modal": WITNESS,
    "comparative": COMPARATIVE,
    "determiner": POINTER,
    "filler": FILLER,
    "peak": PEAK,
    "trough": TROUGH,
    "foreign": FOREIGN,
}
