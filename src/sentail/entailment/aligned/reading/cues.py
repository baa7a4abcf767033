"""What a word can signal. The lists in data/ give words their cues, by these names.

Saved checkers hold these bits, so a new cue goes at the end.
"""

(
    POSSIBLE,  # may, ربما
    ALLEGED,  # claims, يزعم
    PLANNED,  # plans to, يعتزم
    FUTURE,  # will, سوف
    DENIED,  # denies, نفى
    PREVENTED,  # refuses, رفض: what follows did not happen
    ENDED,  # stopped, توقف عن: what follows happened, but no longer does
    CONDITION,  # if: nothing in its sentence is asserted
    DOUBTED_AFTER,  # is untrue: a hedge on what stands before it
    BEFORE_IMPERFECT,  # قد, which means "may" before an imperfect verb
    SENTENCE_WIDE,  # unconfirmed reports: makes an allegation of its whole sentence
    OPEN_QUESTION,  # why, لماذا: a question that takes its facts for granted
    FALSE_THAT,  # it is false that: reverses its clause, even a negated one
    AFFIRMS,  # ما أدى: starts with a negator, but negates nothing
    ONLY_AFTER,  # فقط, which makes "not only" of a negator before it
    MA,  # ما, which may be a pronoun
    BEFORE_VERB,  # لم, سوف
    BEFORE_SUBJECT,  # ليس, which negates what is said of its subject
    PRONOUN,  # it, هو: points back to an earlier sentence
    POSSESSIVE,  # its, their
    PERSON,  # he, them: a stop word that is a party to its clause
    LIGHT,  # a word that says little, and so needs no support
    KEPT,  # a stop word that can change a claim: all, some, up, down
    PARTICLE,  # on, in: a stop word, unless it ends its clause
    QUALIFIER,  # vice, few: the next word does not hold without it
    ASSOCIATE,  # son, spokesman: not the person whose son or spokesman he is
    RELATION,  # against, under: no other preposition can stand for it
    EXCLUDES,  # except, باستثناء
    UNIVERSAL,  # all, only
    SYMMETRIC,  # meet, marry: the two parties can change places
    RELATIVE,  # who, الذي
    PAST_FORM,  # shot, born: the dictionary has it as a word of its own
    AUXILIARY,
    BE,  # may make a passive
    DETERMINER,
    OR,
    BY,  # this and the next six mark the part that a phrase plays
    FROM,
    TO,
    OF,
    THAN,
    PLACE,
    PREPOSITION,
    ABOVE,  # this and the next five qualify a number
    AT_LEAST,
    BELOW,
    AT_MOST,
    ABOUT,
    MINUS,
    COUNT,  # three
    SCALE,  # million
    SCALES,  # millions: vague, unless a count comes first
    ORDINAL,
    TIME,  # Monday, week: free to move about its sentence
    UNIT,
    NAME,
    PHRASAL,  # turn off, رغب عن: a verb that means something else with this particle
    APART,  # after, مقابل: opens another event or figure
    FORMER,  # former, السابق: what it qualifies no longer holds
    WAS,  # كان
    THIS,  # a stop word, unless a time follows
    LABEL,  # version, section: the number after it is a name, so 2.10 is not 2.1
) = (1 << bit for bit in range(62))

HEDGES = POSSIBLE | ALLEGED | PLANNED | FUTURE | DENIED | PREVENTED | ENDED
UNDONE = DENIED | PREVENTED
MARKERS = BY | FROM | TO | OF | THAN | PLACE | PREPOSITION
BOUNDS = ABOVE | AT_LEAST | BELOW | AT_MOST | ABOUT
NUMERALS = COUNT | SCALE | SCALES | ORDINAL

CUES_BY_NAME = {
    name.lower().replace("_", "-"): bit
    for name, bit in dict(globals()).items()
    if name.isupper() and bit.bit_count() == 1
}
