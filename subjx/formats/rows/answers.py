"""What a survey's cell says when it is not free text: no answer, a choice, or a rating."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from subjx.formats.rows.columns import heading_key, is_metadata_name

LONGEST_NO_ANSWER = 20
_NO_ANSWER = re.compile(
    r"[\s(（\[【]*+(?:"
    r"(?:[暂暫][时時]?|目前|基本|并|並)?(?:[无無]+|[没沒木]有?|[没沒]想[到好])(?:什[么麼]|啥)?"
    r"(?:特[别別]的?)?(?:其[他它]的?)?(?:[意]?[见見]|建[议議]|意[见見][和或与]?建[议議]|[补補]充|想法|[想要][说說]的)?"
    r"|空|跳[过過]|略|未(?:填[写寫]?|作答|回答|答|提交)|不知道|不清楚[,，]?[没沒]有|不[适適]用|-[23]"
    r"|此用户[没未]有?填写评[价论](?:内容)?|n/?a|none|nil|null|nan|no|nope|nothing|no comments?|wu"
    r"|[-/\\—－／.。、,，…·]*+"
    r")[了啦哦呀啊]?(?:[,，\s]*[谢謝]{2})?[\s)）\]】。.!！~～]*+",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"[(（](?:空|跳[过過])[)）]|-[23]|未\w+|nan|null|\s*", re.IGNORECASE)

# Each scale from its worst point to its best, with `*` for what it measures.
_DEGREES = (
    "非常不* 很不* 完全不* 十分不* 极不* 非常差 很差 极差 差评 不合格 不及格 verydis* stronglydis*",
    "不* 不太* 比较不* 较不* 不大* 差 较差 比较差 不好 dis* somewhatdis* poor",
    "一般 中立 中评 中 中等 还行 尚可 普通 不确定 说不清 合格 及格 neutral fair",
    "* 比较* 较* 基本* 好 较好 比较好 良 良好 不错 somewhat* good",
    "非常* 很* 完全* 十分* 非常好 很好 极好 好评 优 优秀 very* strongly* excellent",
)
_MEASURED = "满意 滿意 同意 符合 认同 赞同 推荐 喜欢 有帮助 satisfied agree".split()  # noqa: SIM905
_SCALE = {
    word.replace("*", measured): float(point)
    for point, words in enumerate(_DEGREES, 1)
    for word in words.split()
    for measured in _MEASURED
}
_SCALE |= {"好評": 5.0, "中評": 3.0, "差評": 1.0}
_OTHER_POINT = re.compile(
    "[是否有会能]|不[是会能]|愿意|不愿意|yes|no|true|false|[a-h](?:,?[a-h]){0,5}|适中|合适|[刚正]好"
    "|(?:太|偏|较|比较|有点|很|非常|过于?)?(?:[快慢难易多少大小高低重轻]|简单|容易|困难)"
)
_OPTION_LETTER = re.compile(r"^[a-h][.、:]\s*(?=\S)")
_POINTS = re.compile(r"(\d{1,3}(?:\.\d+)?)\s*(?:分|星|颗星|stars?|/\s*\d+|[-(:、]\s*\D+)?")
_RATING_NAME = re.compile(
    "评分|打分|打几分|多少分|星级|满意|评价|评级|总评|推荐|分数|rating|(?:^|you|please)rate|star|score|satisf"
)
_NOT_RATING = re.compile(
    "难度|作业量|成绩|考试|测验|数量?(?<!分数)$|时间|编号|id$|count|difficult|totalscore|start"
)
_OVERALL = re.compile("总体|整体|综合|总评|总的|overall")
_ONLY_RATING = re.compile("(?:总体|整体|综合|课程|overall)?(?:评分|打分|星级|满意度|rating|stars)")
_OUT_OF_100 = re.compile("评分|打分|多少分|rating")


def is_no_answer(text: str) -> bool:
    """Whether a cell only says that it has nothing to say, as 无, 暂无建议, (空) and / do."""
    return len(text) <= LONGEST_NO_ANSWER and _NO_ANSWER.fullmatch(text) is not None


def is_placeholder(text: str) -> bool:
    """Whether a form wrote this in place of an answer, and not the person who filled it in."""
    return _PLACEHOLDER.fullmatch(text) is not None


def is_scale_point(word: str) -> bool:
    """Whether the `spelling` of an answer is a usual option, such as 比较满意, 适中 or 是."""
    return word in _SCALE or _OTHER_POINT.fullmatch(word) is not None


def rating(value: Any) -> float | None:
    """The number in `4`, `4分` or ★★★★, or from 1 to 5 for a point of a scale in words."""
    if isinstance(value, str):
        return _written_rating(value) if len(value) < 30 else None
    # 问卷星 writes -2 and -3 for a question that was not answered.
    return float(value) if type(value) in (int, float) and 0 <= value <= 100 else None


def rating_column(cells: Mapping[str, Sequence[Any]]) -> str | None:
    """The column that rates the whole course, given each column's first filled cells."""
    found = [name for name, values in cells.items() if _rates(name, values)]
    return max(found, key=lambda name: bool(_OVERALL.search(heading_key(name))), default=None)


def promises_rating(name: str) -> bool:
    """Whether a heading alone says that its column holds ratings."""
    return _ONLY_RATING.fullmatch(heading_key(name)) is not None


def _rates(name: str, values: Sequence[Any]) -> bool:
    key = heading_key(name)
    if not _RATING_NAME.search(key) or _NOT_RATING.search(key) or is_metadata_name(name):
        return False
    answers = [value for value in values if not is_no_answer(str(value))]
    ratings = [number for number in map(rating, answers) if number is not None]
    highest = 100 if _OUT_OF_100.search(key) else 10
    return len(ratings) > 0.8 * len(answers) and 0 < max(ratings) <= highest


@lru_cache(maxsize=1024)
def _written_rating(text: str) -> float | None:
    word = _OPTION_LETTER.sub("", spelling(text))
    if points := _POINTS.fullmatch(word):
        return float(points[1])
    if word and not word.strip("★☆⭐\ufe0f"):
        return float(word.count("★") + word.count("⭐"))
    return _SCALE.get(word)


def spelling(text: str) -> str:
    """The start of an answer without its case, width and spaces."""
    return unicodedata.normalize("NFKC", text[:100]).lower().replace(" ", "")
