"""What small words and neighbours show of each term. There is no parser, so these are guesses."""

from collections import defaultdict

import numpy as np

from sentail.entailment.reading.phrases import Joined
from sentail.entailment.runs import Neighbours, changes, latest, ranges, shifted
from sentail.languages import Language
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array
from sentail.text.scanner import CAPITALISED
from sentail.text.tokens import owners
from sentail.text.traits import JOINED, SELF_NEGATED

# A term gets one of these tags if a small word of that kind stands between it and the term before.
_FROM_SMALL_WORDS = ("and", "or", "pause", "relative", "that", "condition", "indefinite", "colon")
_FROM_ITS_WORD = (
    "figure",
    "loose",
    "time",
    "unknown",
    "filler",
    "past",
    "speaker",
    "definite",
    "universal",
)


class Tagger:
    """Works on the words of a batch. `at` gives the place of each term among them.

    `tags`, `sentence`, `segment`, `phrase`, `marker` and `owner` are as in `Terms`. `negator` gives
    a place among the words.
    """

    def __init__(self, analysis: Analysis, joined: Joined, language: Language, longest: int):
        tokens, lemmas, self._context = analysis
        self._joined, self._language, self.words = joined, language, list(joined.words)
        self.start, self._text = tokens.start[joined.token], owners(tokens.bounds)[joined.token]
        sets: dict[frozenset[str], int] = {}
        numbers = [sets.setdefault(word.kinds, len(sets)) for word in self.words]
        self._kind, self._sets = np.array(numbers, np.intp)[joined.word], len(sets)
        self._sets_with = defaultdict[str, list[int]](list)
        for number, kinds in enumerate(sets):
            for kind in kinds:
                self._sets_with[kind].append(number)
        self._traits = lemmas.traits[tokens.form[joined.token]]
        self._capital = tokens.style[joined.token] & CAPITALISED > 0
        self._near = Neighbours(changes(self._context.sentence[joined.token]) | changes(self._text))
        self._first = latest(self._near.opens)  # of each word's sentence

        self.at = at = np.flatnonzero(self._are_terms())
        self._floor = np.maximum(shifted(at, -1), self._first[at] - 1)  # before its small words
        # By small word, the term that it stands before in its sentence. The rest get -1.
        place, self._next_term = ranges(self._floor + 1, at), np.full(len(self._kind), -1)
        self._next_term[place[1]] = place[0]
        opens = changes(self._first[at])
        self.opens = (np.arange(len(at)) - latest(opens)) % longest == 0  # a sentence's first term
        self.sentence = self.opens.cumsum() - 1
        self._touches = (at - self._floor == 1) & ~self.opens  # the term before it
        self.tags = {kind: self.follows(kind) for kind in _FROM_SMALL_WORDS}
        self.tags |= {kind: self.has(kind)[at] for kind in _FROM_ITS_WORD}
        self.negator = self._negators()
        self._tag_segments()
        self._tag_verbs()
        self._close_relative_clauses()
        self._tag_phrases()
        self._tag_names()

    def has(self, *kinds: str) -> Array:
        """By word, whether it is of any of these kinds."""
        wanted = np.zeros(self._sets, np.bool_)
        for kind in kinds:
            wanted[self._sets_with[kind]] = True
        return wanted.take(self._kind)

    def follows(self, *kinds: str) -> Array:
        """By term, whether one of the small words before it is of any of these kinds."""
        return self._follows(self.has(*kinds))

    def sentences(self) -> tuple[Array, Array, Array, Array]:
        """The text, start, end and wording of each sentence that has a term."""
        first, count = self._floor[self.opens] + 1, len(self._kind)
        ends = np.append(np.flatnonzero(self._near.opens), count)
        stop = np.minimum(ends[ends.searchsorted(first, "right")], np.append(first[1:], count))
        said = ~self.has("punctuation") | self.has("question")
        forms = np.array([hash(word.form) for word in self.words], np.int64)[self._joined.word]
        # A sum of each word's hash times an odd number that grows with its place in the sentence.
        depth = said.cumsum()
        plain, scaled = (np.append(0, (said * forms * by).cumsum()) for by in (1, 2 * depth + 1))
        wording = scaled[stop] - scaled[first]
        wording -= 2 * (depth - said)[first] * (plain[stop] - plain[first])
        return self._text[first], self.start[first], self._joined.end[stop - 1], wording

    def _follows(self, words: Array) -> Array:
        follows = np.zeros(len(self.at) + 1, np.bool_)
        follows[self._next_term[words]] = True
        return follows[:-1]

    def _are_terms(self) -> Array:
        has, near, mark = self.has, self._near, self.has("punctuation")
        is_term = ~(has("small") | self._joined.is_negator)
        is_term |= has("marker") & ~near.after(~mark & ~has("and"))  # "the light is on"
        is_term |= has("name", "month") & self._capital & ~near.opens
        is_term |= has("possible-before-imperfect") & near.after(has("imperfect"))
        is_term |= has("demonstrative") & near.after(has("time"))
        # A text of nothing but small words is compared by those, or else by its marks.
        is_term |= (np.bincount(self._text, is_term)[self._text] == 0) & ~mark
        return np.asarray(is_term | (np.bincount(self._text, is_term)[self._text] == 0))

    def _negators(self) -> Array:
        """By term, the place of the negator in whose scope the shared analysis puts it, or -1."""
        has, near, is_negator = self.has, self._near, self._joined.is_negator
        negated = self._context.negation[self._joined.token] > 0
        negates = is_negator | (negated & (self._traits & SELF_NEGATED > 0))
        # A negator that is only part of a figure or a set phrase negates nothing.
        last = latest(negates | roles.mask(self._context.role[self._joined.token], roles.NEGATORS))
        # Nor does "not true that it is not", or "not … only".
        cancels = (is_negator & near.after(~negated)) | has("undoes-negation")
        negates[shifted(last, -1)[cancels & near.before(negated)]] = False
        # Some are relative pronouns too, after a comma or before a verb that has its object.
        relative = near.before(has("pause")) | (near.after(has("suffixed", "result")) & ~near.opens)
        relative |= near.opens & (np.bincount(self._first, has("question")) > 0)[self._first]
        negates &= ~(has("negator-or-relative") & relative & (self._traits & JOINED == 0))
        # "He did not, however, pay"
        waits = is_negator & near.after(has("pause")) & near.before(has("do", "be", "have"))
        reached = (negated & (last >= self._first) & negates[last])[self.at]
        return np.where(reached | self._follows(waits), last[self.at], -1)

    def _tag_segments(self) -> None:
        tags, at, has = self.tags, self.at, self.has
        joined = has("attached-and") | (self._traits & JOINED > 0)
        tags["and"] |= joined[at] | self._follows(joined & has("small", "negator"))
        opens = self.opens | changes(self._context.clause[self._joined.token[at]])
        opens |= tags["and"] | self.follows("or", "pause", "relative", "apart")
        self.segment = opens.cumsum()
        tags["asked"] = np.bincount(self._first, has("question"))[self._first[at]] > 0
        # "Why did it close?" takes its facts for granted.
        is_open = has("open-question") & (self._near.opens | self._near.before(has("pause")))
        tags["asked"] &= np.bincount(self._first, is_open)[self._first[at]] == 0
        tags["article"] = self.follows("article", "possessive", "owner")
        tags["marked"] = self.follows("marker")
        tags["speaker"] |= self.follows("speaker")
        tags["light"], tags["refuting"] = has("light", "filler")[at], has("refuted", "ended")[at]
        dated = Neighbours(opens).after(tags["time"]) & has("superlative", "qualifier")[at]
        tags["adverb"] = (has("adverb")[at] | tags["time"] | dated) & ~tags["article"]

    def _tag_verbs(self) -> None:
        tags, near = self.tags, Neighbours(changes(self.segment))
        touches, past = self._touches & ~near.opens, tags["past"]

        def has(*kinds: str) -> Array:
            return np.asarray(self.has(*kinds)[self.at])

        def follows(kind: str) -> Array:  # "was soon sold"
            found = self.follows(kind)
            return np.asarray(found | near.before(found & has("adverb")))

        be, have, modal = follows("be"), follows("have"), has("modal")
        bare = ~(tags["article"] | tags["marked"] | tags["figure"] | tags["definite"])
        bare &= ~tags["adverb"] & (self.opens | ~self._capital[self.at])
        after_verb = near.before(past & bare & ~self.opens) & touches
        adjective = near.after(touches) & (self.opens | after_verb) & ~(be | have)
        governed = follows("do") | ((follows("future") | near.before(modal)) & ~(be | have))
        verb = modal | (bare & ((past & ~adjective) | governed | (be & has("gerund"))))
        verb |= has("verb") & ~near.before(tags["figure"] & ~tags["time"]) & ~tags["adverb"]
        # Where no verb is sure, take "the plan costs" or "the plans cost" for a subject and a verb.
        ending = has("plural-or-verb")
        after_plural = near.before(has("plural-or-verb", "plural", "speaker")) & touches
        guess = bare & (ending != after_plural) & ~(ending & near.before(tags["figure"]))
        guess &= ~(ending & near.before(has("universal", "qualifier"))) & ~Neighbours(
            self.opens
        ).after(tags["relative"])
        guess &= ~near.opens | self.follows("anaphor") | (~self.opens & near.after(~near.opens))
        guessed = np.flatnonzero(
            guess & (np.bincount(self.segment, verb | be | have) == 0)[self.segment]
        )
        verb[guessed[changes(self.segment[guessed])]] = True
        has_object = near.after(
            self.follows("article") & ~self.follows("marker", "be", "have", "that")
        )
        verb |= (ending | near.before(tags["time"])) & bare & touches & has_object

        head_first, finite = self._language.settings["head_first"], verb & ~(be | have | governed)
        tags["verb"], tags["copula"] = verb, (be | have) & ~verb
        tags["passive"] = be & (past | head_first)
        tags["ongoing"] = follows("ongoing") | (be & has("gerund"))
        tags["future"] = follows("future") | has("attached-future")
        tags["past-tense"] = follows("past-tense") | (finite & past)
        tags["present-tense"] = follows("present-tense") | (finite & ~past & ~modal & ~has("verb"))
        # "Refunds are given when the box is closed" sets a condition.
        is_general = np.bincount(self.segment, tags["present-tense"])[self.segment] > 0
        tags["condition"] |= self.follows("general-condition") & is_general

    def _close_relative_clauses(self) -> None:
        """In "the man who did not pay left", the second verb opens a segment, with no negation."""
        tags, opens = self.tags, changes(self.segment)
        finite = (tags["verb"] | tags["copula"]) & ~tags["marked"] & ~tags["that"]
        finite &= (
            ~Neighbours(opens).before(self.has("modal")[self.at]) & ~self.has("gerund")[self.at]
        )
        count, start = finite.cumsum(), latest(opens)
        tags["resumes"] = tags["relative"][start] & finite & (count - (count - finite)[start] == 2)
        self.segment, start = (opens | tags["resumes"]).cumsum(), latest(opens | tags["resumes"])
        self.negator[tags["resumes"][start] & (self.negator <= self._floor[start])] = -1

    def _tag_phrases(self) -> None:
        tags, at, word = self.tags, self.at, self._joined.word
        prepositions = dict.fromkeys(w.preposition for w in self.words if w.preposition)
        places = {attached: len(self.words) + place for place, attached in enumerate(prepositions)}
        attached = np.array(
            [places[w.preposition] if w.preposition else -1 for w in self.words], int
        )
        self.words += places
        marker = word[shifted(latest(self.has("marker")), -1)[at]]
        marker = np.where(tags["marked"], marker, attached[word[at]])
        tags["marked"] = marker >= 0
        near, alone = Neighbours(changes(self.segment)), tags["verb"] | tags["adverb"]
        opens = near.opens | alone | near.before(alone) | tags["marked"]
        opens |= tags["figure"] & ~tags["loose"] & ~near.before(tags["light"] | tags["figure"])
        opens |= ~self._touches & ~self.follows("owner")
        opens |= near.before(tags["definite"]) & ~tags["definite"]
        opens |= not (self._language.folder / "checker").exists()  # nothing shows a phrase's end
        self.phrase = opens.cumsum() - 1
        owner = np.where(self.follows("possessive"), word[latest(self.has("possessive"))[at]], -1)
        self.marker, self.owner = marker[opens][self.phrase], owner[opens][self.phrase]

    def _tag_names(self) -> None:
        tags, at = self.tags, self.at
        capital = self._capital[at] & ~tags["figure"] & ~tags["light"]
        initial = self._near.opens[at] | self.follows("colon", "quotation")
        sure = self.has("unknown", "proper")[at]
        name = capital & (sure | ~initial | Neighbours(self.opens).after(capital & self._touches))
        # In a title, a capital says nothing.
        size = np.bincount(self.sentence)[self.sentence]
        title = (np.bincount(self.sentence, capital)[self.sentence] > 0.8 * size) & (size > 4)
        tags["name"] = (name & (sure | ~title)) | self.has("name")[at]
