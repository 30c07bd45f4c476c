"""Lexicon files: a user's own list, or a published dictionary, told apart by layout and size."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from subjx.chinese.dictionaries import new_entries
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.lexicon import COLUMNS, Entry, parse_entries, user_overrides
from subjx.chinese.vocabulary.readings import KINDS
from subjx.errors import InputError
from subjx.formats.linguistic import dictionaries
from subjx.formats.readers.decoding import decode, join_text
from subjx.formats.readers.sources import PathLike, read_blocks, source_name, suffix
from subjx.formats.readers.tables import labels
from subjx.formats.readers.workbooks import peek_workbook, read_sheets
from subjx.results import INTENSITIES, POLARITIES

LARGEST_OWN_LIST = 500
"""A longer file of opinions is taken for a general dictionary, unless it has a column `kind`."""

_LONGEST_WORD = 100
_HEADER_LINES = 10
_HIGHEST_SCORE = 10

_JIEBA = re.compile(r"(.+?)(?:\s+(\d+)(?:\s+([A-Za-z]+))?|\s+([a-z]{1,4}))?")
_HOWNET_TITLE = re.compile(r"[中英]文\S*[词詞][语語](\s+\d+\S*)?")
_HOWNET_SECTION = re.compile(r"\d+\.\s*[“\"{(].*")
_GAP = re.compile(r"\.\.\.|…")
_SEPARATORS = re.compile(r"""[\s,，;；:：、|="“”']+""")
_SECOND_CELL = re.compile(r"[\u4e00-\u9fff](?:\s*[\t,，;；:：、|=]\s*\S|\s+[\u4e00-\u9fff])")

_SPELLINGS = {
    "word": "words term 词 詞 词语 詞語 词汇 詞彙 单词 词条 情感词",
    "kind": "类型 類型",
    "polarity": "sentiment 极性 極性 情感 情感极性 倾向 傾向 情感倾向 褒贬",
    "strength": "intensity 强度 強度",
    "tag": "词性 詞性",
    "positive": "pos good + 好 正 正面 正向 积极 積極 褒 褒义 褒義 好评 好評",
    "negative": "neg bad - 坏 差 负 負 负面 負面 负向 負向 消极 消極 贬 貶 贬义 貶義 差评 差評",
    "neutral": "neu 中性 中立 中评 中評",
    "low": "低 弱",
    "high": "高 强 強",
}
_MEANING = {word: name for name, words in _SPELLINGS.items() for word in words.split()}
_POLARITY_NAMES = {
    "positive": r"positive|(?<![a-z])pos(?![a-z])|pos(dict|word|list)|正[面向]|积极|積極|褒",
    "negative": r"negative|(?<![a-z])neg(?![a-z])|neg(dict|word|list)|[负負][面向]|消[极極]|[贬貶]",
}
_PUBLISHED_NAME = re.compile(
    "ntusd|hownet|知网|tsinghua|boson|程度|(正面|[负負]面)(情感|[评評][价價])[词詞][语語]|主[张張][词詞]"
)
_KIND_NAMES = {"belief": "主[张張]", "degree": "程度", "negator": "否定|negat(ion|or)"}
_EMOTION_NAME = re.compile("情感[词詞][语語]|情[绪緒]|emotion")
_DEGREE_SECTIONS = {
    "extreme": ("degree", "high"),
    "very": ("degree", "high"),
    "more": ("degree", "medium"),
    "-ish": ("degree", "low"),
    "insufficiently": ("degree", "low"),
    "over": ("excess", ""),
}
_NEGATING_DEGREES = ("不大", "不甚", "不怎么", "没怎么", "不怎麼", "沒怎麼")

_log = logging.getLogger(__name__)


class Lexicon(NamedTuple):
    source: str
    entries: list[Entry]
    layout: str
    general: bool
    """Whether it is a published dictionary, which gives way to what the model knows."""
    doubt: str = ""


def read_lexicon(path: PathLike) -> list[Entry]:
    """The entries of a lexicon, whose layout is recognised from its content and its name."""
    return _read(Path(path)).entries


def user_entries(paths: Iterable[PathLike], knowledge: Knowledge) -> list[Entry]:
    """What these files lay over a model, weakest first. How each was read is logged."""
    lexicons = [_read(Path(path)) for path in paths]
    general = [lexicon.entries for lexicon in lexicons if lexicon.general]
    added = new_entries(general, knowledge) if general else []
    own = [entry for lexicon in lexicons if not lexicon.general for entry in lexicon.entries]
    each_added = iter(added)
    for lexicon in lexicons:
        taken = next(each_added) if lexicon.general else lexicon.entries
        _log.info(_describe(lexicon, user_overrides(knowledge.lexicon, taken).values()))
    return [*(entry for entries in added for entry in entries), *own]


def _describe(lexicon: Lexicon, taken: Iterable[Entry]) -> str:
    counts = Counter(entry.polarity for entry in taken)
    sides = ", ".join(f"{counts[side]:,} {side}" for side in POLARITIES)
    rule = (
        "It is a general dictionary, so it only adds words that the model does not know; "
        "a table with the columns word, kind and polarity overrides the model."
        if lexicon.general
        else "The rest repeat an entry or would replace a word of the grammar."
        * (counts.total() < len(lexicon.entries))
    )
    taking = (
        f"{lexicon.source}: read as {lexicon.layout}; took {counts.total():,} of "
        f"{len(lexicon.entries):,} entries ({sides}, {counts['']:,} without polarity)."
    )
    return " ".join(filter(None, [taking, rule, lexicon.doubt]))


def _read(path: Path) -> Lexicon:
    source = source_name(path)
    lexicon = _recognised(_lines(path, source), source)
    if not lexicon.entries:
        raise InputError(f"{source} holds no word that subjx can use: write one word a line.")
    return lexicon


def _lines(path: Path, source: str) -> list[str]:
    """The file's lines, with tabs between the cells of a sheet or a CSV file."""
    is_workbook, blocks = peek_workbook(read_blocks(path))
    if is_workbook:
        sheets = [sheet for sheet in read_sheets(blocks, source) if sheet.cells.height]
        lines = ["\t".join(labels(cells)) for sheet in sheets[:1] for _, cells in sheet.grid()]
    else:
        lines = re.split(r"\r\n?|\n", join_text(decode(blocks, source, None), source))
    for number, line in enumerate(lines, 1):
        # Longer than any entry with its notes, and what the patterns above can take at speed.
        if len(line) > 10 * _LONGEST_WORD:
            raise InputError(f"{source}, line {number} is too long: write one word a line.")
    is_csv = suffix(path) == ".csv" and not is_workbook
    start = "".join(lines[:_HEADER_LINES])
    if is_csv or _header(lines[0] if lines else "") or '"\t' in start:
        separator = max("\t,;，", key=start.count)
        lines = ["\t".join(next(csv.reader([line], delimiter=separator))) for line in lines]
    return [line.lstrip("\ufeff") for line in lines]


def _meaning(cell: str) -> str:
    return _MEANING.get(cell.strip().lower(), cell.strip().lower())


def _header(
    line: str,
) -> list[str]:
    """The names of the columns, if the line is a header of our own layout."""
    cells = re.split('"?[\t,;，]"? *', line.strip('\ufeff"').lower())
    names = [cell if _meaning(cell) in cells else _meaning(cell) for cell in cells]
    is_header = "word" in names and (len(names) == 1 or len(set(names) & set(COLUMNS)) > 1)
    return names if is_header else []


def _recognised(lines: list[str], source: str) -> Lexicon:
    filled = [line.strip() for line in lines if line.strip() and not line.startswith("# ")]
    if not filled:
        return Lexicon(source, [], "", general=False)
    for position, line in enumerate(filled[:_HEADER_LINES]):
        if set(dictionaries.DUTIR_COLUMNS) <= set(labels(line.split("\t"))):
            return Lexicon(source, [*dictionaries.dutir_entries(filled[position:])], "DUTIR", True)
    names = set(labels(filled[0].lower().split("\t")))
    if _mostly(dictionaries.ANTUSD, filled) or {"word", "score", "pos", "neg"} <= names:
        return Lexicon(source, [*dictionaries.antusd_entries(filled)], "ANTUSD", True)
    name = Path(source).name.lower()
    header = _header(filled[0])
    scores = [
        match[2] for match in map(dictionaries.SCORED.fullmatch, filled) if match and match[1]
    ]
    numbered = 2 * len(scores) >= len(filled) and len(header) <= 2
    # A Jieba dictionary has numbers too, but they are counts.
    if numbered and not all(map(str.isdigit, scores)):
        entries, layout = list(dictionaries.scored_entries(filled)), "words with scores"
    elif len(header) > 1:
        entries, layout = list(parse_entries(_in_english(lines), source)), "a table of entries"
    else:
        listed = [line for line in lines if not (header and line.strip() == filled[0])]
        return _list_of_words(listed, source, scores if numbered else [])
    return Lexicon(source, entries, layout, "kind" not in header and _is_published(name, entries))


def _is_published(name: str, entries: Sequence[Entry]) -> bool:
    opinions = sum(bool(entry.polarity) for entry in entries)
    return opinions > LARGEST_OWN_LIST or bool(_PUBLISHED_NAME.search(name))


def _in_english(lines: Iterable[str]) -> Iterator[str]:
    """A table with our own names for its columns and values. The words stay as they are."""
    header: list[str] = []
    for line in lines:
        if not line.strip() or line.startswith("# "):
            yield line
        elif not header:
            yield "\t".join(header := _header(line))
        else:
            cells = zip(header, line.split("\t"), strict=False)
            yield "\t".join(cell if name == "word" else _meaning(cell) for name, cell in cells)


def _mostly(pattern: re.Pattern[str], lines: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(line)) for line in lines[:100]) > len(lines[:100])


def _list_of_words(lines: list[str], source: str, numbers: Sequence[str]) -> Lexicon:
    """One word a line: NTUSD, Tsinghua, HowNet, a Jieba dictionary, or the user's own list."""
    name = Path(source).name.lower()
    tagged = sum(bool(match and (match[3] or match[4])) for match in map(_JIEBA.fullmatch, lines))
    if 2 * tagged >= sum(map(bool, lines)) or re.search("user_?dict|jieba", name):
        name = re.sub("(?<![a-z])pos(?![a-z])", "", name)  # Here it means part of speech.
    named = _named_entry(name, source)
    entries = list(_listed_entries(lines, named, source))
    is_hownet = any(map(_HOWNET_TITLE.fullmatch, map(str.strip, lines)))
    general = is_hownet or _is_published(name, entries)
    unclear = next((entry.word for entry in entries if _SECOND_CELL.search(entry.word)), None)
    if unclear and not general and len(entries) <= LARGEST_OWN_LIST:
        raise InputError(
            f"{source}: cannot read {unclear!r}; write one word a line, and after it nothing, "
            "or positive, negative, neutral or off."
        )
    layout, doubt = "a list of words with their polarity or kind", ""
    if is_hownet:
        layout = "HowNet"
    elif named.kind != "word":
        layout = f"a list of {named.polarity or named.kind} words, by its name"
    elif all(entry.kind == "word" for entry in entries):
        layout = "a Jieba dictionary, for segmentation only"
        if numbers and max(map(int, numbers)) <= _HIGHEST_SCORE:
            doubt = "Its numbers were taken for counts: if they are scores, write them as +8 or -8."
    return Lexicon(source, entries, layout, general, doubt)


def _listed_entries(lines: list[str], model: Entry, source: str) -> Iterator[Entry]:
    """`model` is what holds for every word, until a title or a section says otherwise."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("# "):
            continue
        if _HOWNET_TITLE.fullmatch(line):
            model = _named_entry(line, source)
        elif _HOWNET_SECTION.fullmatch(line):
            for name, (kind, strength) in _DEGREE_SECTIONS.items():
                if f"|{name}" in line:
                    model = Entry("", kind, strength=strength)
        elif len(line) > _LONGEST_WORD:
            raise InputError(f"{source}, line {number} is too long: write one word a line.")
        elif stated := _stated_entry(line):
            yield stated
        # An entry with a gap, such as 向 ... 问罪, is no word.
        elif not _GAP.search(line) and (match := _JIEBA.fullmatch(line)):
            entry = model._replace(word=match[1], tag=match[3] or match[4] or "")
            # HowNet lists 不大 and 没怎么 as degrees, but they turn an opinion round.
            negates = entry.kind == "degree" and entry.word in _NEGATING_DEGREES
            yield Entry(entry.word, "negator") if negates else entry


def _stated_entry(line: str) -> Entry | None:
    """A row of our own layout without its header, such as `水课 negative` or `简单 off`."""
    word, *cells = _SEPARATORS.split(line.strip('"“”'))
    cells = list(filter(None, cells))
    values = {
        name: cell
        for cell in map(_meaning, cells)
        for name, choices in (("kind", KINDS), ("polarity", POLARITIES), ("strength", INTENSITIES))
        if cell in choices
    }
    return Entry(word, **values) if word and values and len(values) == len(cells) else None


def _named_entry(name: str, source: str) -> Entry:
    """What a file's name or title line says of all its words."""
    name = name.lower()
    polarities = _sides(name)
    if len(polarities) > 1:
        raise InputError(
            f"The name of {source} says both positive and negative: split it into two files."
        )
    if polarities:
        return Entry("", "emotion" if _EMOTION_NAME.search(name) else "evaluation", polarities[0])
    kinds = (kind for kind, pattern in _KIND_NAMES.items() if re.search(pattern, name))
    return Entry("", next(kinds, "word"))


def _sides(name: str) -> list[str]:
    return [side for side, pattern in _POLARITY_NAMES.items() if re.search(pattern, name)]
