"""The loop over a batch's code points."""

from sentail.text import characters as ch
from sentail.text.characters import class_of
from sentail.text.encoding import Encoded
from sentail.text.kernels import kernel
from sentail.text.scanner.output import (
    HASHTAG,
    STARTS_LINE,
    UNSPACED,
    URL,
    Scanned,
    Scanner,
    emit_one,
)
from sentail.text.scanner.repairs import join_hyphenated, split_hashtag
from sentail.text.scanner.symbols import scan_picture, scan_symbol, url_end
from sentail.text.scanner.words import letter_end, scan_word, split_fused

_SLASH, _UNDERSCORE = b"/_"


@kernel
def scan(texts: Encoded, scanner: Scanner, out: Scanned) -> int:
    """Fill `out`, and say how many tokens there are."""
    codes, table, marks = texts.codes, scanner.characters, scanner.marks
    t = out.letter_bounds[0] = out.bounds[0] = 0
    for text in range(len(texts.starts)):
        i = origin = texts.starts[text]
        stop, style = texts.stops[text], 0
        while i < stop:
            kind = class_of(table, codes[i])
            first, end = t, i + 1
            if kind <= ch.DIGIT:
                end = url_end(codes, i, stop, table)
                if end > i:
                    t = emit_one(out, t, i, end, URL, _SLASH)
                else:
                    alone = scanner.unspaced and kind == ch.UNCASED
                    end = letter_end(codes, i, stop, table) if alone else stop
                    end = scan_word(codes, i, end, table, marks, out, t, style & HASHTAG)
                    out.style[t] |= UNSPACED if alone else 0
                    opens_line = style == STARTS_LINE and t > out.bounds[text] + 1
                    if opens_line and join_hyphenated(codes, table, scanner.words, out, t):
                        t, style = t - 1, 0
                    else:
                        t = split_hashtag(scanner.words, out, t) - 1 if style & HASHTAG else t
                        t = split_fused(marks, out, t)
            elif kind == ch.PICTURE:
                end = scan_picture(codes, i, stop, table, out, t)
                t += 1
            elif kind == ch.SYMBOL:
                t, end, opened = scan_symbol(codes, origin, i, stop, table, marks, out, t)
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
        for token in range(out.bounds[text], t):
            out.start[token] -= origin
            out.end[token] -= origin
        out.bounds[text + 1] = t
    return t
