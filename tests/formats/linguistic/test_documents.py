import gzip

import pytest

from subjx import InputError
from subjx.formats.linguistic.documents import read_documents


def conllu(*lines):
    return "".join(
        f"{line}\n"
        if line.startswith("#") or not line
        else "{}\t{}\t_\t{}\t{}\t_\t_\t_\t_\t{}\n".format(*line.split())
        for line in lines
    )


TREEBANK = conllu(
    "# newdoc id = first",
    "# meta::genre = talk",
    "1-2 Don't _ _ _",
    "1 Do AUX _ _",
    "2 n't PART _ _",
    "2.1 you PRON _ _",
    "3 go NOUN _ SpaceAfter=No",
    "4 ! PUNCT _ _",
    "",
    "# newdoc id = second",
    "1 Fine _ JJ _",
)


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    messages = []
    return list(read_documents([path], notify=messages.append)), messages


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", TREEBANK),
        ("a.txt", TREEBANK),
        ("a.CONLLU", "\ufeff" + TREEBANK.replace("\n", "\r\n")),
        ("a.conllu.gz", gzip.compress(TREEBANK.encode(), mtime=0)),
    ],
    ids=["plain", "misnamed", "windows", "gzip"],
)
def test_conllu_keeps_its_documents_and_tags(tmp_path, name, content):
    ((post, first), (other, second)), _ = read(tmp_path / name, content)
    assert (post.id, post.fields["genre"], post.text) == ("first", "talk", "Don't go!")
    assert first.sentences() == [[("Do", "AUX"), ("n't", "PART"), ("go", "NOUN"), ("!", "PUNCT")]]
    assert (other.id, second.sentences()) == ("second", [[("Fine", "ADJ")]])


def test_a_treebank_folder_is_read_once(tmp_path):
    (tmp_path / "a.conllu").write_text(TREEBANK)
    (tmp_path / "a.txt").write_text("Don't go! Fine")
    assert [post.id for post, _ in read_documents([tmp_path])] == ["first", "second"]


@pytest.mark.parametrize("text", ["The/DT and/or/CC cat/JJ", "The_DET and/or_CCONJ cat_ADJ"])
def test_word_tag_text_keeps_its_tags(tmp_path, text):
    ((_, document),), _ = read(tmp_path / "a.txt", text)
    assert document.sentences() == [[("The", "DET"), ("and/or", "CCONJ"), ("cat", "ADJ")]]


@pytest.mark.parametrize("text", ["he/she and/or they", "in/out up/in"])
def test_slashes_alone_are_not_tags(tmp_path, text):
    ((post, document),), _ = read(tmp_path / "a.txt", text)
    assert (post.text, document.words[1]) == (text, "/")


def test_odd_rows_are_reported_and_keep_their_place(tmp_path):
    entries, messages = read(tmp_path / "a.csv", "id,text\n1,这次作业太难了\n2,It works.\n3,\n")
    assert [(post.id, bool(document)) for post, document in entries] == [
        (1, False),
        (2, True),
        (3, False),
    ]
    assert "without words" in messages[-2] and "row 4" in messages[-2]
    assert "not English" in messages[-1] and "row 2" in messages[-1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "这次作业太难了", "a.txt is not English"),
        ("a.txt", " \n", "no words in .*a.txt"),
        ("a.conllu", "# text = Hi\n1 Hi hi INTJ\n", "a.conllu, line 2"),
        ("a.conllu", conllu("1 Hi _ _ _"), "a.conllu: The tag '_'"),
        (
            "a.txt",
            "The/at jury/nn said/vbd it/pps did/dod find/vb a/at flaw/nn",
            "a.txt: The tag 'at'",
        ),
    ],
)
def test_refusals(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, content)
