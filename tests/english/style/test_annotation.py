import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from subjx.english import analyse
from subjx.english.style import annotation, database
from subjx.english.style.annotation import annotate
from subjx.english.style.database import AnnotatedText
from subjx.english.systemic.lexicon import EntryRow, bundled_lexicon
from subjx.errors import InputError


def texts(*contents, source="a.csv"):
    return [
        AnnotatedText(source, row, row, document.text, {"label": "x"}, document)
        for row, document in enumerate(analyse(contents), 1)
    ]


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def stored(path):
    return [text.text for text in database.read_texts(path)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a #1?.db"


def test_tokens_and_units_are_stored_with_their_attributes(path):
    annotate(texts("Hi. NASA is not bad"), path)
    assert query(path, "SELECT * FROM tokens WHERE position = 2") == [
        (1, 2, 1, 0, "NASA", "PROPN", "upper", 4, 4, 8)
    ]
    marked = (
        "SELECT words, start_char, end_char FROM units, json_each(options) WHERE value='Marked'"
    )
    assert query(path, marked) == [("not bad", 12, 19)]


def test_texts_come_back_as_they_went_in(path):
    (text,) = texts("One\0 line. And '); DROP TABLE texts; -- another")
    annotate([text, text._replace(id=2, text="", document=None)], path)
    back, empty = database.read_texts(path)
    assert back[:5] == text[:5]
    assert back.document.sentences() == text.document.sentences()
    assert empty.document is None


def test_what_sqlite_cannot_hold_becomes_text(path):
    (text,) = texts("A good \ud800 day")
    annotate([text._replace(metadata={"n": 2**70, "tags": ["a"]})], path)
    (back,) = database.read_texts(path)
    assert (back.text, back.metadata) == ("A good \ufffd day", {"n": str(2**70), "tags": '["a"]'})


def test_an_interrupted_import_keeps_its_work_and_a_rerun_doubles_nothing(path, monkeypatch):
    monkeypatch.setattr(annotation, "_BATCH_CHARACTERS", 1)
    corpus = texts("Same words.", "Same words.", "Same words.", "Other words.")

    def interrupted():
        yield from corpus[:2]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        annotate(interrupted(), path)
    assert (len(stored(path)), database.unfinished_sources(path)) == (2, ["a.csv"])
    outcome = annotate(corpus, path)
    assert (outcome.added, outcome.present, database.unfinished_sources(path)) == (2, 2, [])
    assert stored(path) == [text.text for text in corpus]


@pytest.mark.parametrize("replace_changed", [False, True])
@pytest.mark.parametrize(("turn", "other_gets_to"), [(1, 5), (2, 3), (2, 4), (4, 5)])
def test_two_runs_at_once_store_each_text_once(
    path, monkeypatch, turn, other_gets_to, replace_changed
):
    monkeypatch.setattr(annotation, "_BATCH_CHARACTERS", 1)
    corpus = texts("Same words.", "One.", "Same words.", "Two.", "Three.")
    corpus[4] = corpus[4]._replace(id=1)
    outcomes = []

    def overtaken():
        yield from corpus[:turn]
        outcomes.append(annotate(corpus[:other_gets_to], path))
        yield from corpus[turn:]

    outcomes.append(annotate(overtaken(), path, replace_changed=replace_changed))
    assert stored(path) == [text.text for text in corpus]
    assert sum(outcome.added for outcome in outcomes) == 5


def test_a_run_takes_up_the_lexicon_that_another_has_just_stored(path, monkeypatch):
    monkeypatch.setattr(annotation, "_BATCH_CHARACTERS", 1)
    row = EntryRow("groovesome", "", "Appraisal", "Quality Positive")

    def overtaken():
        yield from texts("It is groovesome.", "So it is.")
        annotate([], path, bundled_lexicon().extended(layers=[[("", row)]]))
        yield from texts("Groovesome again.", source="b.csv")

    annotate(overtaken(), path)
    assert len(query(path, "SELECT * FROM units WHERE network = 'Appraisal'")) == 2


def test_nothing_is_removed_when_part_of_the_input_was_not_read(path):
    annotate(texts("One.", "Two."), path)
    annotate(texts("One."), path, replace_changed=True, all_was_read=lambda: False)
    assert stored(path) == ["One.", "Two."]


def test_a_process_killed_in_the_middle_of_a_write_leaves_the_earlier_texts(path):
    annotate(texts("Some words. " * 2000), path)
    killed = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
        "db.execute('PRAGMA cache_size = 1'); db.execute('DELETE FROM tokens'); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", killed, path], check=False)
    assert Path(f"{path}-journal").exists()
    assert len(next(database.read_texts(path)).document.words) == 6000


def test_a_changed_text_is_refused_unless_it_is_to_be_replaced(path):
    annotate(texts("One.", "Two.") + texts("Other.", source="b.csv"), path)
    with pytest.raises(InputError, match=r"text 2 has changed.*--replace"):
        annotate(texts("One.", "Three."), path)
    assert stored(path) == ["One.", "Two.", "Other."]
    assert annotate(texts("One.", "Three."), path, replace_changed=True).removed == 1
    assert stored(path) == ["One.", "Other.", "Three."]
    assert query(path, "SELECT count(*) FROM tokens") == [(6,)]


def test_a_new_lexicon_finds_the_units_again_and_is_kept(path):
    annotate(texts("It is groovesome."), path)
    row = EntryRow("groovesome", "", "Appraisal", "Quality Positive")
    assert annotate([], path, bundled_lexicon().extended(layers=[[("", row)]])).relabelled
    annotate(texts("Groovesome again.", source="b.csv"), path)
    assert query(path, "SELECT words FROM units") == [("groovesome",), ("Groovesome",)]


def test_foreign_and_newer_files_are_left_alone(path, tmp_path):
    query(path, "CREATE TABLE mine (x)")
    notes = tmp_path / "notes.txt"
    notes.write_text("my own notes")
    newer = tmp_path / "newer.db"
    annotate(texts("One."), newer)
    query(newer, "PRAGMA user_version = 2")
    for file, message in ((path, "not a database made"), (notes, "not a data"), (newer, "upgrade")):
        before = file.read_bytes()
        with pytest.raises(InputError, match=message):
            annotate(texts("Two."), file)
        assert file.read_bytes() == before


def test_a_version_1_file_opens():
    path = Path(__file__).with_name("version-1.db")
    (text,) = database.read_texts(path)
    assert (text.metadata, text.document.words) == ({"label": "rise"}, ["Sales", "are", "up", "."])
    assert database.stored_lexicon(path).has_item("down")
