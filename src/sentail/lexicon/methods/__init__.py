"""Ways to build a lexicon from labelled texts."""
