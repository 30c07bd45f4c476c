"""Groups the posts that report one fault, in a time that grows with their number alone."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from subjx.findings.phrases import simplified

QUIET_DAYS = 7
"""A fault that nobody has reported for this long is over, and a new report starts another."""
_SIMILAR = 0.5
_LONGEST_TEXT = 80
_CANDIDATES = 8
_SAYS_NOTHING = 4


def _cannot(verbs: str) -> str:
    """The many ways to say that something cannot be done."""
    return (
        f"(?:无法|不能|没法|没办法|不让|不给)[^,。]{{0,3}}(?:{verbs})"
        f"|(?:{verbs})[^,。]{{0,1}}不[了上进开出起动到]"
        f"|(?:{verbs})[^,。]{{0,8}}(?:失败|不成功|报错|出错|异常|超时|没反应|无反应|错误|转圈)"
    )


def _broken(things: str, how: str) -> str:
    return f"(?:{things})[^。]{{0,12}}(?:{how})|(?:{how})[^,。]{{0,6}}(?:{things})"


_UNREACHABLE = f"{_cannot('打开|访问|连接|进入|加载')}|[打点]不开|[上进]不[去了]|连不上|[45]0[0-4]"
_SITE = "网站|平台|系统|服务器|网页|页面|官网|app|oj"


class _Kind(NamedTuple):
    zh: str
    en: str
    pattern: str
    site_wide: bool = False
    """Whether it is one fault whatever lesson or assignment the writer was after."""


# The first that matches names the fault.
_KINDS = [
    _Kind("无法登录", "cannot log in", _cannot("登[录陆入]?|log ?in") + "|密码(?:错误|不对)", True),
    _Kind(
        "无法注册或激活",
        "cannot register",
        _cannot("注册|激活") + "|收不到.{0,4}(?:邮件|验证码)",
        True,
    ),
    _Kind("无法加群", "cannot join the chat group", _broken("群", _cannot("加入?|进")), True),
    _Kind("无法提交", "cannot submit", _cannot("提交|上传|交|传|push") + "|(?:没有|找不到)提交"),
    _Kind("无法下载", "cannot download", _cannot("下载") + "|下不[了动下]"),
    _Kind("没有声音", "hear no sound", "[没无]有?声|听不[到见]|静音"),
    _Kind("声音太小", "find the sound too low", "(?:声音|音量)[^,。]{0,5}[小低轻](?!问题)"),
    _Kind("不同步", "find it out of sync", _broken("字幕|声音|画面|音画", "不同步|对不上|错位")),
    _Kind("没有字幕", "see no subtitles", "[没无缺]有?.{0,2}字幕|字幕.{0,3}(?:没|不见|不显示)"),
    _Kind(
        "视频无法播放",
        "cannot play a video",
        _cannot("播放?|观看")
        + "|"
        + _broken("视频|录像|影片|回放", f"{_UNREACHABLE}|[看放]不了|不能看|黑屏|卡"),
    ),
    _Kind(
        "链接打不开",
        "cannot open a link",
        _broken("链接|网址|地址", f"{_UNREACHABLE}|失效|无效|过期"),
    ),
    _Kind(
        "资料打不开",
        "cannot open a file",
        _broken("课件|讲义|ppt|pdf|文档|附件|资料", _UNREACHABLE),
    ),
    _Kind(
        "评测卡住",
        "are stuck in the grader",
        _broken("评测|判题", "排队|等待|卡住|没反应|不出结果|pending"),
    ),
    _Kind(
        "网站无法访问",
        "cannot reach the site",
        _broken(_SITE, f"{_UNREACHABLE}|[崩挂瘫]|宕机"),
        True,
    ),
    _Kind(
        "没有成绩",
        "have no mark",
        "[没无]有?(?:成绩|分数|得分|分(?![析配页别清开组]))|(?<![0-9])[0零]分|[看查找]不到.{0,4}(?:成绩|分数)"
        "|(?:成绩|分数)[^,。]{0,5}(?:没有|不见|没了|没显示|不显示|没出|没录|看不到|查不到)",
    ),
    _Kind("答案有误", "doubt an answer key", "答案[^,。]{0,6}(?:错|有误|不对|有问题)"),
]
_PATTERNS = [(kind, re.compile(kind.pattern)) for kind in _KINDS]
# Every pattern needs one of these, and most sentences have none.
_ANY_FAILURE = re.compile(
    "不[了上进开出起动到能让给去下见对同显成]|[没无缺错崩挂瘫卡]|失[败效]|异常|超时|转圈|过期|黑屏|宕机"
    "|声音|音量|静音|评测|判题|答案|[45]0[0-4]|[0零]分"
)
_NUMBER = "[0-9]{1,3}|[一二三四五六七八九十]{1,3}"
_ITEM = re.compile(
    rf"第 ?({_NUMBER}) ?(?:[次个道](?=..))?(周|讲|章|节|课|题|集|单元|作业|实验|测验)"
    rf"|(lab|hw|作业|实验|课时|测验|练习) ?({_NUMBER})(?![0-9直样般点些下次个天定起开])"
)
_SAME_ITEM = {"lab": "实验", "hw": "作业", "课时": "讲", "课": "讲", "集": "讲"}
_SMALL_TALK = re.compile(
    r"https?:[!-~]+|[\W_]|老师|助教|您好|你好|请问|谢谢|麻烦|为什么|怎么|回事|一直|好像|[我的了啊呀吗呢吧也是]"
)

Items = frozenset[tuple[str, int]]


class Fault(NamedTuple):
    """What several unanswered posts report."""

    number: int
    label: str
    """Follows a number of students: "cannot log in"."""
    students: int
    label_zh: str

    def __str__(self) -> str:
        return f"{self.students:,} students {self.label}"


class Report(NamedTuple):
    """One post's account of a fault."""

    text: str
    title: str
    time: datetime | None
    course: Hashable
    echoes: int | None = None
    """The earlier report to which this one only says "me too"."""


@dataclass(eq=False)
class Cluster:
    kind: _Kind | None
    items: Items
    """The numbered lessons and assignments that it is about."""
    item_names: str
    pairs: frozenset[str]
    last: datetime | None
    members: list[int] = field(default_factory=list)

    def fault(self, number: int, students: int) -> Fault:
        zh, en = self.kind[:2] if self.kind else ("反映同一问题", "report the same fault")
        if self.item_names:
            zh, en = f"{zh}（{self.item_names}）", f"{en} ({self.item_names})"
        return Fault(number, en, students, zh)


def cluster_reports(reports: Sequence[Report]) -> list[Cluster]:
    """Reports of one known kind, or in much the same words, unless they name different items."""
    # Only the latest few clusters under each key are compared, which bounds the work on a report.
    recent: defaultdict[Hashable, deque[Cluster]] = defaultdict(lambda: deque(maxlen=_CANDIDATES))
    cluster_of: dict[int, Cluster] = {}
    order = sorted(range(len(reports)), key=lambda at: _seconds(reports[at].time))
    for at in order:
        report = reports[at]
        cluster = cluster_of.get(report.echoes) if report.echoes is not None else None
        if cluster is None:
            new = _describe(report)
            keys = [(report.course, key) for key in _keys(new)]
            seen = Counter(old for key in keys if key in recent for old in recent[key])
            candidates = (old for old, _ in seen.most_common(_CANDIDATES))
            cluster = _choose(new, [old for old in candidates if _may_join(new, old)])
            if cluster is new:
                for key in keys:
                    recent[key].append(new)
            elif new.items != cluster.items:
                # It is now about the more particular items, but not every report named them.
                cluster.items, cluster.item_names = new.items | cluster.items, ""
        cluster.members.append(at)
        cluster.last = report.time or cluster.last
        cluster_of[at] = cluster
    return list(dict.fromkeys(cluster_of.values()))


def _seconds(time: datetime | None) -> float:
    return time.timestamp() if time else 0.0


def _describe(report: Report) -> Cluster:
    text, title = simplified(report.text[:_LONGEST_TEXT]), simplified(report.title[:_LONGEST_TEXT])
    kind = _kind(text) or _kind(title)
    named = [] if kind and kind.site_wide else [*_ITEM.finditer(text)] or [*_ITEM.finditer(title)]
    bare = _SMALL_TALK.sub("", text if len(text) > _SAYS_NOTHING else title + text)
    return Cluster(
        kind,
        frozenset(map(_item, named)),
        " ".join(dict.fromkeys(match[0] for match in named)),
        frozenset() if kind else frozenset(map(str.__add__, bare, bare[1:])),
        report.time,
    )


def names_a_fault(text: str) -> bool:
    return _kind(simplified(text[:_LONGEST_TEXT])) is not None


@lru_cache(maxsize=1024)
def _kind(text: str) -> _Kind | None:
    if not _ANY_FAILURE.search(text):
        return None
    return next((kind for kind, pattern in _PATTERNS if pattern.search(text)), None)


def _item(match: re.Match[str]) -> tuple[str, int]:
    unit, number = match[2] or match[3], match[1] or match[4]
    if number.isascii():
        value = int(number)
    else:
        tens, ten, ones = number.rpartition("十")
        digit = "一二三四五六七八九".find
        value = (10 * (digit(tens) + 1) if ten else 0) + (digit(ones) + 1 if ones else 0)
    return _SAME_ITEM.get(unit, unit), value


def _keys(cluster: Cluster) -> Iterator[Hashable]:
    if cluster.kind:
        yield from (cluster.kind, (cluster.kind, cluster.items))
    else:
        yield from sorted(cluster.pairs)


def _may_join(new: Cluster, old: Cluster) -> bool:
    if new.last and old.last and new.last - old.last > timedelta(days=QUIET_DAYS):
        return False
    if not (new.items <= old.items or old.items <= new.items):
        return False
    if new.kind is None:
        shared = len(new.pairs & old.pairs)
        return shared >= 3 and 2 * shared >= _SIMILAR * (len(new.pairs) + len(old.pairs))
    # Two doubts about an answer are one only if both say which.
    return new.kind is not _KINDS[-1] or bool(new.items and new.items == old.items)


def _choose(new: Cluster, matches: Sequence[Cluster]) -> Cluster:
    """The cluster about the same items, else the only one that fits, else the new one."""
    same = [old for old in matches if old.items == new.items]
    return same[0] if same else matches[0] if len(matches) == 1 else new
