"""The loop that cuts code points into tokens and folds their letters."""

from typing import NamedTuple

from sentail.text import characters as ch
from sentail.text import marks as mk
from sentail.text.characters import Characters, class_of, fold_of
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, find, mix
from sentail.text.marks import Marks

# Kinds of token. Those up to EMOJI count as words.
WORD, NUMBER, EMOJI, URL, MENTION, PUNCTUATION = range(6)
# Bits of a token's style.
CAPITALISED, STRETCHED, STARTS_LINE, HASHTAG = 1, 2, 4, 8
LONGEST_RUN = 3  # longer runs of a letter fold to this many

_APOSTROPHE, _AT, _COLON, _COMMA, _DOT, _HASH, _HYPHEN, _SLASH, _UNDERSCORE = b"'@:,.#-/_"
_H, _N, _P, _S, _T, _W = b"hnpstw"
_JOINER, _FIRST_FLAG, _LAST_FLAG = 0x200D, 0x1F1E6, 0x1F1FF


class Scanned(NamedTuple):
    """One row a token. Its folded letters lie in `letters`, between its two `letter_bounds`."""

    start: Array
    end: Array
    kind: Array
    style: Array
    key: Array
    letter_bounds: Array
    letters: Array


@kernel
def scan(
    codes: Array,
    lengths: Array,
    table: Characters,
    marks: Marks,
    out: Scanned,
    bounds: Array,
    arabic: Array,
) -> None:
    """Fill `out`, the first token of each text in `bounds`, and which texts are mostly Arabic."""
    t = stop = 0
    out.letter_bounds[0] = bounds[0] = 0
    for text in range(len(lengths)):
        i = origin = stop
        stop += lengths[text]
        style = balance = 0
        while i < stop:
            kind = class_of(table, codes[i])
            first, end = t, i + 1
            if kind <= ch.DIGIT:
                end = _url_end(codes, i, stop, table)
                if end > i:
                    t = _emit_one(out, t, i, end, URL, _SLASH)
                else:
                    end = _word(codes, i, stop, table, marks, out, t, style & HASHTAG)
                    if out.kind[t] == WORD:
                        size = out.letter_bounds[t + 1] - out.letter_bounds[t]
                        balance += size if kind == ch.ARABIC else -size
                    t = _split_fused(marks, out, t)
            elif kind == ch.PICTURE:
                end = _picture(codes, i, stop, table, out, t)
                t += 1
            elif kind == ch.SYMBOL:
                t, end, opened = _symbol(codes, origin, i, stop, table, marks, out, t)
                style |= opened
            elif kind == ch.NEWLINE:
                style = STARTS_LINE
            elif kind == ch.SPACE and codes[i] != _UNDERSCORE:
                style &= STARTS_LINE
            if t > first:
                # A line that goes on in lower case was only wrapped.
                out.style[first] |= style & HASHTAG if kind == ch.LOWER else style
                style &= HASHTAG
            i = end
        for token in range(bounds[text], t):
            out.start[token] -= origin
            out.end[token] -= origin
        bounds[text + 1], arabic[text] = t, balance > 0


@inlined
def _emit(out: Scanned, t: int, start: int, end: int, kind: int, letter_end: int) -> int:
    key = _extend_key(EMPTY, out.letters, out.letter_bounds[t], letter_end)
    return _emit_keyed(out, t, start, end, kind, letter_end, key)


@inlined
def _extend_key(key: int, letters: Array, start: int, end: int) -> int:
    for k in range(start, end):
        key = mix(key, letters[k])
    return key


@inlined
def _emit_keyed(
    out: Scanned, t: int, start: int, end: int, kind: int, letter_end: int, key: int
) -> int:
    out.start[t], out.end[t], out.kind[t], out.style[t], out.key[t] = start, end, kind, 0, key
    out.letter_bounds[t + 1] = letter_end
    return t + 1


@inlined
def _emit_one(out: Scanned, t: int, start: int, end: int, kind: int, letter: int) -> int:
    """Emit a token of one letter. Links and mentions take two, to differ from the bare mark."""
    k = out.letter_bounds[t]
    out.letters[k] = out.letters[k + 1] = letter
    return _emit(out, t, start, end, kind, k + (2 if URL <= kind <= MENTION else 1))


@inlined
def _peek(codes: Array, i: int, stop: int, table: Characters) -> int:
    return fold_of(table, codes[i]) if i < stop else 0


@inlined
def _class_at(codes: Array, i: int, stop: int, table: Characters) -> int:
    return class_of(table, codes[i]) if i < stop else ch.SPACE


@inlined
def _word(
    codes: Array,
    start: int,
    stop: int,
    table: Characters,
    marks: Marks,
    out: Scanned,
    t: int,
    tag: int,
) -> int:
    """Emit the word or number at `start`, and say where it ends."""
    k = first = out.letter_bounds[t]
    opening = previous = class_of(table, codes[start])
    usual = ch.ARABIC if opening == ch.ARABIC else ch.LOWER
    i, run, last, stretched, key = start, 0, 0, False, EMPTY
    while i < stop and opening <= ch.ARABIC:  # plain letters, which are all that most words have
        kind, letter = class_of(table, codes[i]), fold_of(table, codes[i])
        longer_run = run * (letter == last) + 1
        if ((kind != usual) & (i > start)) | (letter < 0) | (longer_run >= LONGEST_RUN):
            break
        last = out.letters[k] = letter
        key, run, previous, i, k = mix(key, letter), longer_run, kind, i + 1, k + 1
    keyed, digits_only = k, i == start
    while i < stop:
        kind, letter = class_of(table, codes[i]), fold_of(table, codes[i])
        if kind > ch.SILENT:
            if kind != ch.SYMBOL or not _is_inside_word(codes, i, stop, table, previous, last):
                break
        elif kind == ch.SILENT:
            i += 1
            continue
        elif kind != previous and kind != ch.MARK:
            if (kind == ch.ARABIC) != (opening == ch.ARABIC):
                break
            if tag and previous == ch.LOWER and kind == ch.UPPER:  # #SoHappy
                break
        digits_only &= kind == ch.DIGIT or kind == ch.SYMBOL
        if letter < 0:
            for place in range(-letter, -letter + ch.LONGEST_FOLD):
                if table.expansions[place] == 0:
                    break
                last = out.letters[k] = table.expansions[place]
                k += 1
            run = 1
        else:
            run = run + 1 if letter == last and kind != ch.DIGIT else 1
            stretched |= run >= LONGEST_RUN
            if run <= LONGEST_RUN:
                last = out.letters[k] = letter
                k += 1
        previous = kind
        i += 1
    if last == _N and _is_apostrophe_t(codes, i, stop, table):
        if k > first + 1:  # leave the n of "don't" for the next token
            i, k = i - 1, k - 1
        else:  # "n't" is one form with the "nt" of "dont"
            out.letters[k] = _T
            i, k = i + 2, k + 1
    if k < keyed:
        key, keyed = EMPTY, first
    key = _extend_key(key, out.letters, keyed, k)
    _emit_keyed(out, t, start, i, NUMBER if digits_only else WORD, k, key)
    out.style[t] = (CAPITALISED if opening == ch.UPPER else 0) | (STRETCHED if stretched else 0)
    return i


@inlined
def _is_inside_word(
    codes: Array, i: int, stop: int, table: Characters, previous: int, last: int
) -> bool:
    """Whether a symbol is a separator in a number, or an apostrophe in a non-Latin word."""
    symbol, following = fold_of(table, codes[i]), _class_at(codes, i + 1, stop, table)
    if previous == ch.DIGIT:
        return following == ch.DIGIT and symbol in (_DOT, _COMMA, _COLON)
    return symbol == _APOSTROPHE and last >= 0x370 and following == ch.LOWER


@inlined
def _split_fused(marks: Marks, out: Scanned, t: int) -> int:
    row = find(marks.fused, out.key[t])
    if row < 0:
        return t + 1
    tail, end, letter_end, style = (
        marks.tails[row],
        out.end[t],
        out.letter_bounds[t + 1],
        out.style[t],
    )
    _emit(out, t, out.start[t], end - tail, WORD, letter_end - tail)
    out.style[t] = style
    return _emit(out, t + 1, end - tail, end, WORD, letter_end)


@inlined
def _url_end(codes: Array, start: int, stop: int, table: Characters) -> int:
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
        a == _H and b == _T and c == _T and d == _P and _peek(codes, colon, stop, table) == _COLON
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
def _picture(codes: Array, start: int, stop: int, table: Characters, out: Scanned, t: int) -> int:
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
    _emit(out, t, start, i, EMOJI, k)
    return i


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


@inlined
def _is_apostrophe_t(codes: Array, i: int, stop: int, table: Characters) -> bool:
    return (
        _peek(codes, i, stop, table) == _APOSTROPHE
        and _peek(codes, i + 1, stop, table) == _T
        and _class_at(codes, i + 2, stop, table) > ch.MARK
    )


@inlined
def _symbol(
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
    symbol, following = fold_of(table, codes[i]), _class_at(codes, i + 1, stop, table)
    after_word = i > origin and class_of(table, codes[i - 1]) <= ch.SILENT
    row, end = _longest_mark(codes, i, stop, table, marks)
    meaning = marks.meanings[row] if row >= 0 else mk.UNFINISHED
    if meaning == mk.BLANK or meaning == mk.LINE_BREAK:
        return t, end, STARTS_LINE if meaning == mk.LINE_BREAK else 0
    if meaning == mk.ESCAPE:
        return _emit_one(out, t, i, end, PUNCTUATION, marks.escaped[row]), end, 0
    if meaning != mk.UNFINISHED:
        last, k = end, out.letter_bounds[t]
        while (
            meaning == mk.EMOTICON and end < min(stop, last + 40) and codes[end] == codes[last - 1]
        ):
            end += 1  # :)))
        open_ended = class_of(table, codes[end - 1]) <= ch.DIGIT or codes[end - 1] == _SLASH
        glued = _class_at(codes, end, stop, table) <= ch.DIGIT
        reversed_face = codes[end - 1] == _COLON and after_word  # "(see below):"
        if not (open_ended and glued) and not reversed_face:
            for place in range(i, last):
                out.letters[k + place - i] = fold_of(table, codes[place])
            kind = EMOJI if meaning == mk.EMOTICON else WORD
            return _emit(out, t, i, end, kind, k + last - i), end, 0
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
            return _emit_one(out, t, i, end, MENTION, _AT), end, 0
    while end < stop and codes[end] == codes[i]:
        end += 1
    k = out.letter_bounds[t]
    size = LONGEST_RUN if end > i + 1 else 1  # "!!" and "!!!!" are one form
    for place in range(k, k + size):
        out.letters[place] = symbol
    return _emit(out, t, i, end, PUNCTUATION, k + size), end, 0
