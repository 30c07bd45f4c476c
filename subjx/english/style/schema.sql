-- Schema version 1. PRAGMA user_version is the version, and PRAGMA application_id is 0x73626A78.
-- Positions count from 0, characters are code points of texts.text, and ends are exclusive.
-- The file is split into statements at each semicolon, so no comment may hold one.
CREATE TABLE lexicon (
    content TEXT NOT NULL -- One row: the networks, entries and function words, as JSON
);
CREATE TABLE sources (
    source TEXT PRIMARY KEY, -- A file's absolute path, or - for stdin
    finished INTEGER NOT NULL -- Whether its import ran to the end
);
CREATE TABLE texts (
    text_id INTEGER PRIMARY KEY, -- In order of import
    source TEXT NOT NULL REFERENCES sources,
    row INTEGER NOT NULL, -- In that file
    id NOT NULL, -- The text's own id
    digest BLOB NOT NULL, -- A hash of the text and its metadata
    text TEXT NOT NULL -- One that is empty or not English has no tokens
);
-- The other columns of a text's row. A text file has "file" and "folder".
CREATE TABLE metadata (
    text_id INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    name TEXT NOT NULL,
    value, -- Lists and objects are JSON
    PRIMARY KEY (text_id, name)
);
CREATE TABLE tokens (
    text_id INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    position INTEGER NOT NULL, -- In its text
    sentence INTEGER NOT NULL,
    position_in_sentence INTEGER NOT NULL,
    word TEXT NOT NULL, -- As written
    pos TEXT NOT NULL, -- Its UPOS tag
    capitalization TEXT NOT NULL, -- lower, capitalized, upper, mixed, or none if it has no case
    length INTEGER NOT NULL, -- In characters
    start_char INTEGER NOT NULL,
    end_char INTEGER NOT NULL,
    PRIMARY KEY (text_id, position)
) WITHOUT ROWID;
-- What the stored lexicon finds in the stored tokens. A new lexicon finds them all again.
CREATE TABLE units (
    text_id INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    network TEXT NOT NULL,
    options TEXT NOT NULL, -- A JSON array of its options with their ancestors
    words TEXT NOT NULL, -- Its text
    start_char INTEGER NOT NULL,
    end_char INTEGER NOT NULL,
    first_token INTEGER NOT NULL,
    end_token INTEGER NOT NULL
);
CREATE INDEX units_by_text ON units (text_id);
