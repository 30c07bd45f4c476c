"""Users' lexicons, in our own layout and in those of the published Chinese ones."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from subjx.chinese.vocabulary.lexicon import COLUMNS, Entry, parse_entries
from subjx.chinese.vocabulary.readings import KINDS
from subjx.errors import InputError
from subjx.formats.readers.decoding import decode, join_text
from subjx.formats.readers.sources import PathLike, read_blocks, source_name, suffix
from subjx.formats.readers.tables import labels
from subjx.formats.readers.workbooks import peek_workbook, read_sheets
from subjx.results import INTENSITIES, POLARITIES

_LONGEST_WORD = 100
_HEADER_LINES = 10

_NUMBER = r"[-+]?\d{1,12}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?"
_SCORED = re.compile(rf"(?:(.*)[\s,])?({_NUMBER})")
_JIEBA = re.compile(r"(.+?)(?:\s+\d+(?:\s+([A-Za-z]+))?|\s+([a-z]{1,4}))?")
_ANTUSD = re.compile(rf"(.*)[,\t]\s*({_NUMBER})((?:[,\t]\s*\d{{1,9}}){{5}})")
_HOWNET_TITLE = re.compile(r"[中英]文\S*[词詞][语語](\s+\d+\S*)?")
_HOWNET_SECTION = re.compile(r"\d+\.\s*[“\"{(].*")
_GAP = re.compile(r"\.\.\.|…")

_POLARITY_NAMES = {
    "positive": r"positive|(?<![a-z])pos(?![a-z])|pos(dict|word|list)|正[面向]|积极|積極|褒",
    "negative": r"negative|(?<![a-z])neg(?![a-z])|neg(dict|word|list)|[负負][面向]|消[极極]|[贬貶]",
}
_CHINESE_POLARITY = re.compile(
    r"(?<=[\t ])(?:(?P<positive>正[面向]|积极|積極|褒[义義])"
    r"|(?P<negative>[负負][面向]|消[极極]|[贬貶][义義])|(?P<neutral>中性))(?!\S)"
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
_DUTIR_POLARITIES = {"0": "neutral", "1": "positive", "2": "negative", "3": "neutral"}
_DUTIR_TAGS = {"noun": "n", "verb": "v", "adj": "a", "adv": "d", "idiom": "i"}
_DUTIR_PRAISE_AND_BLAME = ("PH", "NN")
_DUTIR_COLUMNS = ("词语", "词性种类", "情感分类", "强度", "极性")


def read_lexicon(path: PathLike) -> list[Entry]:
    """The entries of a lexicon, whose layout is recognised from its content and its name."""
    path = Path(path)
    source = source_name(path)
    lines = _lines(path, source)
    entries = list(_entries(lines, source))
    if not entries:
        raise InputError(f"{source} holds no word that subjx can use: write one word a line.")
    return entries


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
    if is_csv or re.match(r"(?i)\W*(word|词语)\W*,", lines[0] if lines else ""):
        separator = max(",;", key="".join(lines[:_HEADER_LINES]).count)
        lines = ["\t".join(next(csv.reader([line], delimiter=separator))) for line in lines]
    return [line.lstrip("\ufeff") for line in lines]


def _entries(lines: list[str], source: str) -> Iterator[Entry]:
    filled = [line.strip() for line in lines if line.strip() and not line.startswith("# ")]
    if not filled:
        return iter(())
    for position, line in enumerate(filled[:_HEADER_LINES]):
        if set(_DUTIR_COLUMNS) <= set(labels(line.split("\t"))):
            return _dutir(filled[position:])
    lines = [_CHINESE_POLARITY.sub(lambda match: str(match.lastgroup), line) for line in lines]
    header = set(labels(filled[0].lower().split("\t")))
    if _mostly(_ANTUSD, filled) or {"word", "score", "pos", "neg"} <= header:
        return _antusd(filled)
    if "word" in header and (len(header) == 1 or len(header & set(COLUMNS)) > 1):
        return parse_entries(lines, source)
    scores = [match[2] for match in map(_SCORED.fullmatch, filled) if match and match[1]]
    # A jieba dictionary has numbers too, but they are counts.
    if 2 * len(scores) >= len(filled) and not all(map(str.isdigit, scores)):
        return _scored(filled)
    return _word_list(lines, source)


def _mostly(pattern: re.Pattern[str], lines: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(line)) for line in lines[:100]) > len(lines[:100])


def _strength(value: float, medium: float, high: float) -> str:
    return INTENSITIES[(abs(value) >= medium) + (abs(value) >= high)]


def _dutir(lines: list[str]) -> Iterator[Entry]:
    header = labels(lines[0].split("\t"))
    # 强度 and 极性 come twice; the first pair belongs to the main emotion.
    positions = [header.index(name) for name in _DUTIR_COLUMNS]
    seen = set()
    for line in lines[1:]:
        cells = labels(line.split("\t")) + [""] * len(header)
        word, word_class, emotion, strength, polarity = (cells[n] for n in positions)
        if word and word not in seen:  # A word's first row is its main sense.
            seen.add(word)
            by_emotion = "positive" if emotion.upper().startswith("P") else "negative"
            yield Entry(
                word,
                "evaluation" if emotion.upper() in _DUTIR_PRAISE_AND_BLAME else "emotion",
                _DUTIR_POLARITIES.get(polarity.removesuffix(".0"), by_emotion),
                _strength(float(strength), 5, 7) if re.fullmatch(_NUMBER, strength) else "",
                _DUTIR_TAGS.get(word_class.lower(), ""),
            )


def _antusd(lines: list[str]) -> Iterator[Entry]:
    for match in filter(None, map(_ANTUSD.fullmatch, lines)):
        word, score = match[1].strip(), float(match[2])
        positive, neutral, negative, plain, no_word = map(int, re.findall(r"\d+", match[3]))
        opinions = positive + neutral + negative
        if not word or no_word > opinions + plain:
            continue
        if plain > opinions:
            yield Entry(word, "word")
            continue
        # The score settles a tie between the votes.
        votes = {
            "neutral": (neutral, 0.0),
            "positive": (positive, score),
            "negative": (negative, -score),
        }
        yield Entry(
            word, "evaluation", max(votes, key=votes.__getitem__), _strength(score, 0.2, 0.5)
        )


def _scored(lines: list[str]) -> Iterator[Entry]:
    """BosonNLP scores every token it saw, from about -6 to 6; those near 0 are not opinions."""
    matches = [match for match in map(_SCORED.fullmatch, lines) if match and match[1]]
    scores = {match[1].strip(): float(match[2]) for match in matches}
    unit = min(1.0, max(map(abs, scores.values())) / 6)
    for word, score in scores.items():
        if word and score and abs(score) >= unit:
            polarity = "positive" if score > 0 else "negative"
            yield Entry(word, "evaluation", polarity, _strength(score, 2 * unit, 3 * unit))


def _word_list(lines: list[str], source: str) -> Iterator[Entry]:
    """One word a line: NTUSD, Tsinghua, HowNet, a jieba dictionary, or the user's own list."""
    model = _named_entry(Path(source).name, source)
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
            entry = model._replace(word=match[1], tag=match[2] or match[3] or "")
            # HowNet lists 不大 and 没怎么 as degrees, but they turn an opinion round.
            negates = entry.kind == "degree" and entry.word in _NEGATING_DEGREES
            yield Entry(entry.word, "negator") if negates else entry


def _stated_entry(line: str) -> Entry | None:
    """A row of our own layout without its header, such as `水课 negative` or `简单 off`."""
    word, *cells = line.split()
    values = {
        name: cell
        for cell in map(str.lower, cells)
        for name, choices in (("kind", KINDS), ("polarity", POLARITIES), ("strength", INTENSITIES))
        if cell in choices
    }
    return Entry(word, **values) if values and len(values) == len(cells) else None


def _named_entry(name: str, source: str) -> Entry:
    """What a file's name or title line says of all its words."""
    name = name.lower()
    polarities = [key for key, pattern in _POLARITY_NAMES.items() if re.search(pattern, name)]
    if len(polarities) > 1:
        raise InputError(
            f"The name of {source} says both positive and negative: split it into two files."
        )
    if polarities:
        return Entry("", "emotion" if _EMOTION_NAME.search(name) else "evaluation", polarities[0])
    kinds = (kind for kind, pattern in _KIND_NAMES.items() if re.search(pattern, name))
    return Entry("", next(kinds, "word"))
