-- A change here needs a new FORMAT in project.py, and a migration from the old one.
-- No id is ever used twice, so a worker may keep what it has worked out from one.

CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,  -- of its bytes, and of how it was read
    name TEXT NOT NULL,
    added TEXT NOT NULL DEFAULT (date('now', 'localtime')),
    size INTEGER NOT NULL,        -- in rows
    notes TEXT NOT NULL,          -- JSON: what the reader said
    parquet BLOB NOT NULL
);

CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    text_column TEXT NOT NULL,
    themes TEXT NOT NULL,         -- JSON: each as [name, terms, terms left out, is given]
    UNIQUE (file, text_column)
);

CREATE TABLE sample (
    analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    place INTEGER NOT NULL,       -- in the random order in which rows are shown
    row INTEGER NOT NULL,         -- in the file, from 0
    label TEXT CHECK (label IN ('negative', 'neutral', 'positive', 'skipped')),
    PRIMARY KEY (analysis, place)
) WITHOUT ROWID;

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('word', 'row', 'theme')),
    subject TEXT NOT NULL,        -- the word, the row's text, or the theme's name
    value TEXT NOT NULL           -- JSON: a polarity, a label, or [name, terms]
);
