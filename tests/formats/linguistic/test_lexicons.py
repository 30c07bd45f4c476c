import openpyxl
import pytest

from subjx.chinese.vocabulary.lexicon import Entry
from subjx.errors import InputError
from subjx.formats.linguistic.lexicons import read_lexicon


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_lexicon(tmp_path / name)

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "# 注释\nword\tkind\tpolarity\n水课\t\tnegative\n简单\toff\n"),
        ("a.csv", 'Word,Kind,Polarity\r\n"水课",,Negative\r\n简单,off,\r\n'),
        ("a.txt", "水课\tnegative\n简单 off"),
    ],
)
def test_our_own_layout(read, name, text):
    assert read(name, text) == [Entry("水课", "evaluation", "negative"), Entry("简单", "off")]


def test_a_jieba_dictionary_with_a_byte_order_mark(read):
    assert read(
        "posts.dict", "云计算 5\n慕课 3 n\n雨课堂 nz\n\nEdu Trust 2000\n学堂", "utf-8-sig"
    ) == [
        Entry("云计算", "word"),
        Entry("慕课", "word", tag="n"),
        Entry("雨课堂", "word", tag="nz"),
        Entry("Edu Trust", "word"),
        Entry("学堂", "word"),
    ]


@pytest.mark.parametrize(
    ("name", "encoding", "polarity"),
    [
        ("正面詞無重複_9365詞.txt", "big5", "positive"),
        ("NTUSD_negative_unicode.txt", "utf-16", "negative"),
        ("tsinghua.positive.gb.txt", "gbk", "positive"),
        ("neg.txt", "utf-8", "negative"),
        ("贬义词.txt", "utf-8", "negative"),
    ],
)
def test_a_list_takes_its_polarity_from_its_name(read, name, encoding, polarity):
    words = ["一大問題", "非常精彩", "令人失望", "值得學習", "沒有意思", "不可思議"]
    entries = read(name, "\r\n".join(words), encoding)
    assert entries == [Entry(word, "evaluation", polarity) for word in words]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("中文正面评价词语\t3730\n\n精彩 \n", [Entry("精彩", "evaluation", "positive")]),
        ("中文负面情感词语\t 1254\n向 ... 问罪 \n懊恼 \n", [Entry("懊恼", "emotion", "negative")]),
        ("中文主张词语\t38\n\n1. {perception|感知}\t22\n发觉 \n", [Entry("发觉", "belief")]),
        (
            "中文程度级别词语\t\t219\n1. “极其|extreme / 最|most”\t69\n万分\n"
            "4. “稍|-ish”\t29\n略微\n"
            "5. “欠|insufficiently”\t12\n不怎么\n6. “超|over”\t30\n过于\n",
            [
                Entry("万分", "degree", strength="high"),
                Entry("略微", "degree", strength="low"),
                Entry("不怎么", "negator"),
                Entry("过于", "excess"),
            ],
        ),
    ],
)
def test_hownet_by_its_title_line(read, text, entries):
    assert read("renamed.txt", text.replace("\n", "\r\n"), "gbk") == entries


def test_dutir(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        "词语 词性种类 词义数 词义序号 情感分类 强度 极性 辅助情感分类 强度 极性".split(),  # noqa: SIM905
        ["脏乱", "adj", 1, 1, "NN", 7, 2, "PH", 1, 1],
        ["脏乱", "adj", 2, 2, "PH", 1, 1],
        ["惊讶", "verb", 1, 1, "PC", 3, 0],
        [886, "nw", 1, 1, "PK ", 5, 7],
        ["开心", "adj", 1, 1, "PA", None, 1],
    ]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_lexicon(tmp_path / "a.xlsx") == [
        Entry("脏乱", "evaluation", "negative", "high", "a"),
        Entry("惊讶", "emotion", "neutral", "low", "v"),
        Entry("886", "emotion", "positive", "medium"),
        Entry("开心", "emotion", "positive", "", "a"),
    ]


@pytest.mark.parametrize(
    ("header", "encoding"), [("", "utf-16"), ("Word,Score,Pos,Neu,Neg,Non,Not\n", "utf-8")]
)
def test_antusd(read, header, encoding):
    rows = "精彩,0.6,5,0,1,0,0\n糟糕,-0.3,1,0,1,0,0\n或許,0.0,0,2,0,0,0\n"
    rows += "桌子,0.1,0,0,0,3,0\n的了,0,0,0,0,0,2"
    assert read("opinion_word.csv", header + rows, encoding) == [
        Entry("精彩", "evaluation", "positive", "high"),
        Entry("糟糕", "evaluation", "negative", "medium"),
        Entry("或許", "evaluation", "neutral", "low"),
        Entry("桌子", "word"),
    ]


def test_bosonnlp_without_the_words_that_score_near_zero(read):
    assert read("a.txt", "最差 -6.70\n无聊 -2.1\n桌子 0.43\n 0.44\n2 0.42\n不错 1.5\n") == [
        Entry("最差", "evaluation", "negative", "high"),
        Entry("无聊", "evaluation", "negative", "medium"),
        Entry("不错", "evaluation", "positive", "low"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "\n", "holds no word"),
        ("a.tsv", "word\tpolarity\n好\tnice", "line 2: the polarity 'nice'"),
        ("a.txt", "好\n" + "长" * 200, "line 2 is too long"),
        ("pos_neg.txt", "好", "both positive and negative"),
    ],
    ids=range(4),
)
def test_an_unusable_lexicon_is_refused(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)


@pytest.mark.parametrize(
    "content", ["水课 负面\n硬核 褒義\n", "word,polarity\n水课,消极\n硬核,正面\n"]
)
def test_polarity_may_be_written_in_chinese(tmp_path, content):
    path = tmp_path / "mine.txt"
    path.write_text(content, "utf-8")
    found = [(entry.word, entry.polarity) for entry in read_lexicon(path)]
    assert found == [("水课", "negative"), ("硬核", "positive")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "鸽王,negative"),
        ("a.txt", "鸽王，负面"),
        ("a.txt", "鸽王：贬义"),
        ("a.txt", '"鸽王","neg"'),
        ("a.txt", "鸽王\u3000差评"),
        ("a.tsv", '"word"\t"kind"\t"polarity"\n"鸽王"\t"evaluation"\t"negative"'),
        ("a.csv", "词语,极性\n鸽王,差评"),
        ("a.txt", "詞語，備註，極性\n鸽王，常缺席，負面"),
        ("负面.txt", "词语\n鸽王"),
        ("neg.txt", "鸽王 5 n"),
    ],
)
def test_an_own_list_as_people_write_it(read, name, text):
    assert [entry[:3] for entry in read(name, text)] == [("鸽王", "evaluation", "negative")]


@pytest.mark.parametrize("text", ["鸽王,很差", "鸽王 不好", "鸽王\tawful", "word,polarity\n鸽王,2"])
def test_a_second_cell_that_is_not_understood_is_refused(read, text):
    with pytest.raises(InputError, match="negative"):
        read("a.txt", text)


@pytest.mark.parametrize(("name", "text"), [("a_pos.txt", "链表 10 n"), ("userdict_pos", "链表")])
def test_pos_in_the_name_of_a_jieba_dictionary_is_not_praise(read, name, text):
    assert [entry.kind for entry in read(name, text)] == ["word"]
