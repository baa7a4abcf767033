"""Store the lemmas of each shipped language that has rules of its own for them.

Run it after a change to a lemmas.txt or word_forms.py: python -m scripts.build_dictionaries
"""

import numpy as np

from sentail.languages import language, shipped_languages
from sentail.text.dictionary import STORED_LEMMAS, lemmas_from_dictionary

if __name__ == "__main__":
    for own in map(language, shipped_languages()):
        if (own.folder / "word_forms.py").exists():
            arrays = lemmas_from_dictionary(own).arrays()
            kept = {name: array for name, array in arrays.items() if "fix" not in name}
            np.savez_compressed(own.folder / STORED_LEMMAS, **kept)
