"""The loop over a batch's code points."""

from sentail.text import characters as ch
from sentail.text.characters import Characters, class_of
from sentail.text.kernels import Array, kernel
from sentail.text.marks import Marks
from sentail.text.scanner.output import HASHTAG, STARTS_LINE, URL, WORD, Scanned, emit_one
from sentail.text.scanner.symbols import scan_picture, scan_symbol, url_end
from sentail.text.scanner.words import scan_word, split_fused

_SLASH, _UNDERSCORE = b"/_"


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
                end = url_end(codes, i, stop, table)
                if end > i:
                    t = emit_one(out, t, i, end, URL, _SLASH)
                else:
                    end = scan_word(codes, i, stop, table, marks, out, t, style & HASHTAG)
                    if out.kind[t] == WORD:
                        size = out.letter_bounds[t + 1] - out.letter_bounds[t]
                        balance += size if kind == ch.ARABIC else -size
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
        for token in range(bounds[text], t):
            out.start[token] -= origin
            out.end[token] -= origin
        bounds[text + 1], arabic[text] = t, balance > 0
