"""Rebuild the table of character classes and folds from Python's Unicode database."""

import unicodedata

import numpy as np

from sentail.text import characters as ch

ARABIC_BLOCKS = [(0x600, 0x6FF), (0x750, 0x77F), (0x870, 0x8FF), (0xFB50, 0xFDFF), (0xFE70, 0xFEFE)]
PICTURE_BLOCKS = [(0x2190, 0x2BFF), (0x1F000, 0x1FAFF)]
SILENT_BLOCKS = [(0x640, 0x640), (0xFE00, 0xFE0F), (0x20E3, 0x20E3), (0x1F3FB, 0x1F3FF)]
# Spellings that writers mix freely, and marks that have a plain twin.
TWINS = str.maketrans(
    "ىیېےةۀہھەکڪٱ’‘ʼ`´“”„«»،؛؟٫٬٪۔。‐‑−–―", "ييييهههههككا'''''\"\"\"\"\",;?.,%..---——"
)


def within(code: int, blocks: list[tuple[int, int]]) -> bool:
    return any(low <= code <= high for low, high in blocks)


def is_silent(character: str) -> bool:
    category = unicodedata.category(character)
    arabic_mark = category == "Mn" and within(ord(character), ARABIC_BLOCKS)
    return arabic_mark or category == "Cf" or within(ord(character), SILENT_BLOCKS)


def fold(character: str) -> str:
    if unicodedata.category(character) == "Nd":
        return str(unicodedata.digit(character))
    if character in "İı":  # or a Turkish word in capitals would not match itself
        return "i"
    plain = unicodedata.normalize("NFKD", character.translate(TWINS))
    plain = unicodedata.normalize("NFKD", plain.casefold()).translate(TWINS)
    return "".join(letter for letter in plain if not is_silent(letter))


def classify(character: str, folded: str) -> int:
    code, category = ord(character), unicodedata.category(character)
    if character in "\n\r\x85\u2028\u2029":
        return ch.NEWLINE
    if category in ("Zs", "Cc", "Cs", "Co") or character in "\u200b_":
        return ch.SPACE
    if is_silent(character) or not folded.strip():
        return ch.SILENT
    if category == "Nd":
        return ch.DIGIT
    if category[0] == "M":
        return ch.MARK
    if category[0] == "L" and len(folded) <= ch.LONGEST_FOLD and not {" ", "'"} & set(folded):
        if within(code, ARABIC_BLOCKS):
            return ch.UNCASED
        return ch.UPPER if category in ("Lu", "Lt") else ch.LOWER
    if within(code, PICTURE_BLOCKS) and category in ("So", "Cn"):
        return ch.PICTURE
    return ch.SYMBOL


def main() -> None:
    classes, folds, expansions = [], [], [0]
    for code in range(ch.TABLE_SIZE):
        folded = fold(chr(code))
        kind = classify(chr(code), folded)
        classes.append(kind)
        if kind < ch.SILENT and len(folded) > 1:
            folds.append(-len(expansions))
            expansions += [*map(ord, folded), 0]
        elif kind != ch.PICTURE and len(set(folded)) == 1:
            folds.append(ord(folded[0]))
        else:
            folds.append(code)
    np.savez_compressed(
        ch.TABLE,
        classes=np.array(classes, np.uint8),
        shifts=(np.array(folds) - np.arange(ch.TABLE_SIZE)).astype(
            np.int32
        ),  # mostly 0: packs well
        expansions=np.array(expansions, np.int32),
    )


if __name__ == "__main__":
    main()
