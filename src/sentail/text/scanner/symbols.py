"""Scans what is not a word: links, mentions, emoji, emoticons and punctuation."""

from sentail.text import characters as ch
from sentail.text import marks as mk
from sentail.text.characters import Characters, class_at, class_of, fold_at, fold_of
from sentail.text.kernels import Array, inlined
from sentail.text.keys import EMPTY, find, mix
from sentail.text.marks import Marks
from sentail.text.scanner.output import (
    EMOJI,
    HASHTAG,
    LONGEST_RUN,
    MENTION,
    PUNCTUATION,
    STARTS_LINE,
    WORD,
    Scanned,
    emit,
    emit_one,
)

_APOSTROPHE, _AT, _COLON, _DOT, _HASH, _HYPHEN, _SLASH, _UNDERSCORE = b"'@:.#-/_"
_EMPHASIS, _NINE = (ord("*"), ord("~")), ord("9")
_H, _P, _S, _T, _W = b"hpstw"
_JOINER, _FIRST_FLAG, _LAST_FLAG = 0x200D, 0x1F1E6, 0x1F1FF


@inlined
def url_end(codes: Array, start: int, stop: int, table: Characters) -> int:
    """Where the link at `start` ends, or `start` if none begins there."""
    if start + 5 > stop or (codes[start] | 32 != _H and codes[start] | 32 != _W):
        return start
    a, b, c, d = (
        codes[start] | 32,
        codes[start + 1] | 32,
        codes[start + 2] | 32,
        codes[start + 3] | 32,
    )
    colon = start + (5 if codes[start + 4] | 32 == _S else 4)
    http = (
        a == _H and b == _T and c == _T and d == _P and fold_at(codes, colon, stop, table) == _COLON
    )
    if not http and not (a == _W and b == _W and c == _W and codes[start + 3] == _DOT):
        return start
    i = end = start
    while i < stop:
        kind = class_of(table, codes[i])
        if ch.SPACE <= kind <= ch.PICTURE and codes[i] != _UNDERSCORE:
            break
        i += 1
        if kind <= ch.MARK or codes[i - 1] == _SLASH:  # closing punctuation is the sentence's
            end = i
    return end


@inlined
def scan_picture(
    codes: Array, start: int, stop: int, table: Characters, out: Scanned, t: int
) -> int:
    """Emit an emoji with its modifiers. It is known by its first picture, or by a flag's two."""
    i, k = start + 1, out.letter_bounds[t] + 1
    out.letters[k - 1] = codes[start]
    if (
        i < stop
        and _FIRST_FLAG <= min(codes[start], codes[i]) <= max(codes[start], codes[i]) <= _LAST_FLAG
    ):
        out.letters[k] = codes[i]
        i, k = i + 1, k + 1
    while i < stop:
        kind = class_of(table, codes[i])
        if kind != ch.SILENT and not (kind == ch.PICTURE and codes[i - 1] == _JOINER):
            break
        i += 1
    emit(out, t, start, i, EMOJI, k)
    return i


@inlined
def scan_symbol(
    codes: Array,
    origin: int,
    i: int,
    stop: int,
    table: Characters,
    marks: Marks,
    out: Scanned,
    t: int,
) -> tuple[int, int, int]:
    """Handle the symbol at `i`. Returns the next token, the next place, and any style it opens."""
    symbol, following = fold_of(table, codes[i]), class_at(codes, i + 1, stop, table)
    after_word = i > origin and class_of(table, codes[i - 1]) <= ch.SILENT
    row, end = _longest_mark(codes, i, stop, table, marks)
    meaning = marks.meanings[row] if row >= 0 else mk.UNFINISHED
    if meaning == mk.BLANK or meaning == mk.LINE_BREAK:
        return t, end, STARTS_LINE if meaning == mk.LINE_BREAK else 0
    if meaning == mk.ESCAPE:
        return emit_one(out, t, i, end, PUNCTUATION, marks.escaped[row]), end, 0
    if meaning != mk.UNFINISHED:
        last, k = end, out.letter_bounds[t]
        while (
            meaning == mk.EMOTICON and end < min(stop, last + 40) and codes[end] == codes[last - 1]
        ):
            end += 1  # :)))
        open_ended = class_of(table, codes[end - 1]) <= ch.DIGIT or codes[end - 1] == _SLASH
        glued = class_at(codes, end, stop, table) <= ch.DIGIT
        reversed_face = codes[end - 1] == _COLON and after_word  # "(see below):"
        if not (open_ended and glued) and not reversed_face:
            for place in range(i, last):
                out.letters[k + place - i] = fold_of(table, codes[place])
            kind = EMOJI if meaning == mk.EMOTICON else WORD
            return emit(out, t, i, end, kind, k + last - i), end, 0
    end = i + 1
    if following <= ch.DIGIT:
        if symbol == _HASH:
            return t, end, HASHTAG
        if after_word and (symbol == _APOSTROPHE or (symbol == _HYPHEN and following != ch.DIGIT)):
            return t, end, 0
    if symbol == _AT and not after_word:
        while end < stop and (class_of(table, codes[end]) <= ch.MARK or codes[end] == _UNDERSCORE):
            end += 1
        if end > i + 1:
            return emit_one(out, t, i, end, MENTION, _AT), end, 0
    while end < stop and codes[end] == codes[i]:
        end += 1
    before_word = class_at(codes, end, stop, table) < ch.DIGIT
    if symbol in _EMPHASIS and before_word != (after_word and codes[i - 1] > _NINE):
        return t, end, 0  # Markdown, unlike "5*" or a word with its letters starred out
    k = out.letter_bounds[t]
    size = LONGEST_RUN if end > i + 1 else 1  # "!!" and "!!!!" are one form
    for place in range(k, k + size):
        out.letters[place] = symbol
    return emit(out, t, i, end, PUNCTUATION, k + size), end, 0


@inlined
def _longest_mark(
    codes: Array, start: int, stop: int, table: Characters, marks: Marks
) -> tuple[int, int]:
    """The row and end of the longest listed run of characters at `start`."""
    key, best, end = EMPTY, -1, start
    for i in range(start, stop):
        key = mix(key, fold_of(table, codes[i]))
        row = find(marks.runs, key)
        if row < 0:
            break
        if marks.meanings[row] != mk.UNFINISHED:
            best, end = row, i + 1
    return best, end
