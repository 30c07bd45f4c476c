"""How findings and the inbox are put into words, in Chinese and in English."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta

from subjx.chinese.remarks.themes import Theme
from subjx.findings import Fault, Finding, Findings, Group, Share
from subjx.findings.figures import Period

_TEXTS = {
    "title": ("课程反馈备忘录", "Course feedback memo"),
    "complaint": ("批评", "Complaints"),
    "request": ("建议与请求", "Requests"),
    "praise": ("表扬", "Praise"),
    "complaint_one": ("批评", "Complaint"),
    "request_one": ("建议", "Request"),
    "praise_one": ("表扬", "Praise"),
    "groups": ("各组的批评比例", "Groups by rate of complaints"),
    "worst": ("批评比例最高的组", "Groups with the highest rate of complaints"),
    "changes": ("与上一时段相比", "Against the period before"),
    "no_changes": ("没有达到显著水平的变化。", "No change is significant."),
    "details": ("各主题详情", "Themes in detail"),
    "sections": ("各组详情", "Each group"),
    "method": ("阅读说明", "How to read this"),
    "theme": ("主题", "Theme"),
    "posts": ("条数", "Posts"),
    "interval": ("比例（95%区间）", "Share (95% CI)"),
    "phrases": ("常见说法", "Commonest phrases"),
    "mean": ("评分", "Rating"),
    "none": ("未发现。", "None found."),
    "no_remarks": ("未发现表扬、批评或建议。", "No praise, complaint or request was found."),
    "blank": ("（未填）", "(blank)"),
    "share": ("{0:,}/{1:,}条，{2}", "{0:,} of {1:,} posts, {2}"),
    "size": ("共{0:,}条。", "{0:,} post{2}."),
    "size_and_writers": ("共{0:,}条，来自{1:,}人。", "{0:,} post{2} from {1:,} respondent{3}."),
    "main_complaint": ("主要批评", "Main complaint"),
    "rating": ("平均评分{0:.2f}（{1:,}个评分）。", "Mean rating {0:.2f} (n = {1:,})."),
    "kinds": (
        "{0}含批评，{1}含建议或请求，{2}含表扬。",
        "{0} complain, {1} ask for something and {2} praise.",
    ),
    "no_theme": ("{}未归入任何主题。", "{} fall under no theme."),
    "against_previous_higher": ("▲ 高于上一时段的{}", "▲ up from {}"),
    "against_previous_lower": ("▼ 低于上一时段的{}", "▼ down from {}"),
    "against_rest_higher": ("▲ 高于其他组", "▲ above the other groups"),
    "against_rest_lower": ("▼ 低于其他组", "▼ below the other groups"),
    "span": ("{}至{}", "{} to {}"),
    "until": ("截至{}（{}）。", "Up to {} ({})."),
    "period": (
        "时段：{}（{}）。上一时段{}，共{:,}条。",
        "{} ({}). The period before, {}, has {:,} posts.",
    ),
    "left_out": ("未计入：{}。", "Left out: {}."),
    "outside": ("时段以外{:,}条", "{:,} outside the dates"),
    "undated": ("没有时间的{:,}条", "{:,} without a time"),
    "staff": ("教师和助教的{:,}条", "{:,} by staff"),
    "no answer": ("未作答的{:,}条", "{:,} with no answer"),
    "unjudged": ("没有中文正文的{:,}条", "{:,} with no Chinese prose"),
    "copy": ("同一人重复发布的{:,}条", "{:,} pasted again by the same author"),
    "more": (
        "……另有{:,}项，加 --format table 或 -o 文件名 可查看全部。",
        "…and {:,} more: add --format table or -o FILE for all.",
    ),
    "other_themes": ("其他{}：{}。", "Other {}: {}."),
    "few": (
        "不足{}人，为免认出作者，不引用原话。",
        "Fewer than {} respondents, so nobody's words are quoted.",
    ),
    "caution": (
        "由程序自动归类，会有错漏；不应作为评价教师的唯一依据。",
        "A program sorted these comments, and it makes mistakes: "
        "do not use this as the sole evidence about a teacher.",
    ),
    "counting": (
        "一条指一个帖子或一份问卷，可以同时含有表扬、批评和建议。比例的分母是写了内容的条数；"
        "没有留言的人可能看法不同。",
        "A post is one forum post or one survey response, and may praise, complain and ask at "
        "once. Shares are of the posts that say something; those who wrote nothing may think "
        "otherwise.",
    ),
    "ranking": (
        "排序依据是95% Wilson区间的下限，因此3条中的2条不会排在100条中的60条之前。",
        "Lists are ranked by the lower end of the 95% Wilson interval, so 2 posts of 3 do not "
        "outrank 60 of 100.",
    ),
    "testing": (
        "▲▼只标出显著的差异（Fisher精确检验，Holm校正，5%水平）。",
        "▲ and ▼ mark only significant differences (Fisher's exact test with Holm's correction, "
        "at 5%).",
    ),
    "unmasked": (
        "本文未隐去个人信息，请勿外传。",
        "Personal details are not masked: do not pass this on.",
    ),
    "post": ("帖子{}", "post {}"),
    "posts_listed": ("帖子{}", "posts {}"),
    "urgency": ("紧急程度{:.0%}", "urgency {:.0%}"),
    "question": ("提问", "question"),
    "confusion": ("困惑", "confusion"),
    "trouble": ("故障", "trouble"),
    "no reply": ("无人回复", "no reply"),
    "classmates only": ("只有同学回复", "only classmates replied"),
    "replied": ("有回复，身份不明", "replied to, by whom is unknown"),
    "hours": ("已等待{}小时", "waited {} h"),
    "days": ("已等待{}天", "waited {} days"),
    "comma": ("，", ", "),
    "space": ("", " "),
}
_REASONS = ("outside", "undated", "staff", "no answer", "unjudged", "copy")


def percent(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:.1%}" if 0 < value < 0.095 or 0.995 <= value < 1 else f"{value:.0%}"


def with_interval(share: Share) -> str:
    if not share.total:
        return percent(None)
    return f"{percent(share.value)} ({percent(share.low)[:-1]}–{percent(share.high)})"


class Wording:
    def __init__(self, language: str, themes: Mapping[str, Theme]) -> None:
        self.language = language
        self._themes = themes

    def __getitem__(self, name: str) -> str:
        return _TEXTS[name][self.language == "en"]

    def sentences(self, *sentences: str) -> str:
        return self["space"].join(filter(None, sentences))

    def theme(self, key: str) -> str:
        return getattr(self._themes[key], self.language) if key in self._themes else key

    def group(self, values: tuple[str, ...]) -> str:
        return " · ".join(value or self["blank"] for value in values)

    def share(self, share: Share) -> str:
        return self["share"].format(share.posts, share.total, with_interval(share))

    def size(self, group: Group) -> str:
        numbers = group.total, group.respondents
        # Where the export names no authors the two are equal, and nothing is known of the writers.
        text = self["size" if group.total == group.respondents else "size_and_writers"]
        size = text.format(*numbers, *("" if number == 1 else "s" for number in numbers))
        return self.sentences(size, self.rating(group))

    def rating(self, group: Group) -> str:
        return "" if group.rating is None else self["rating"].format(group.rating, group.ratings)

    def kinds(self, group: Group) -> str:
        if not group.total:
            return ""
        kinds = self["kinds"].format(*(percent(share.value) for share in group.kinds.values()))
        rest = self["no_theme"].format(percent(group.without_remarks / group.total))
        return self.sentences(kinds, rest if group.without_remarks else "")

    def marks(self, finding: Finding) -> list[str]:
        """The finding's significant differences."""
        marks = []
        if finding.against_previous and finding.previous:
            text = self[f"against_previous_{finding.against_previous}"]
            marks.append(text.format(percent(finding.previous.value)))
        if finding.against_rest:
            marks.append(self[f"against_rest_{finding.against_rest}"])
        return marks

    def fault(self, fault: Fault) -> str:
        return str(fault) if self.language == "en" else f"{fault.students:,}名学生{fault.label_zh}"

    def left_out(self, counts: Mapping[str, int]) -> str:
        parts = [self[reason].format(counts[reason]) for reason in _REASONS if counts.get(reason)]
        return self["left_out"].format(self["comma"].join(parts)) if parts else ""

    def period(self, findings: Findings) -> str:
        end = findings.period.end
        if end is None:
            return ""
        if findings.previous is None:
            return self["until"].format(_last_moment(end), end.tzinfo)
        now, before = self._span(findings.period), self._span(findings.previous)
        return self["period"].format(now, end.tzinfo, before, findings.previous_total)

    def _span(self, period: Period) -> str:
        start, end = period
        return self["span"].format(start and _moment(start), end and _last_moment(end))


def _moment(instant: datetime) -> str:
    return f"{instant:%Y-%m-%d}" if instant.time() == time() else f"{instant:%Y-%m-%d %H:%M}"


def _last_moment(end: datetime) -> str:
    """A period that ends at midnight is named by its last day."""
    return _moment(end - timedelta(days=1) if end.time() == time() else end)
