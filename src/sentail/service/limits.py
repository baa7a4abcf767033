"""The most that one request may bring."""

BODY_BYTES = 10_000_000
TEXTS = 10_000
PAIRS = 1_000
THEMES = 200
TERMS = 500  # of a theme
TERM_CHARACTERS = 200  # and those of a name

UPLOAD_BYTES = 100_000_000
UPLOAD_ROWS = 1_000_000
TABLE_BYTES = 500_000_000  # of an upload, once it is unpacked
TYPED_CHARACTERS = 50_000
