"""Store the lemmas of each shipped language, or of those that are named.

Run it after a change to its lists or word_forms.py: python -m scripts.build_dictionaries [CODE...]
"""

import sys

import numpy as np

from scripts.listed_dictionary import listed_dictionary
from sentail.languages import Language, language, shipped_languages
from sentail.text.dictionary import STORED_LEMMAS, lemmas_from_dictionary


def store_dictionary(own: Language) -> None:
    build = listed_dictionary if own.settings["own_dictionary"] else lemmas_from_dictionary
    kept = {name: array for name, array in build(own).arrays().items() if "fix" not in name}
    np.savez_compressed(own.folder / STORED_LEMMAS, **kept)


if __name__ == "__main__":
    for own in map(language, sys.argv[1:] or shipped_languages()):
        store_dictionary(own)
