"""The lessons that the bundled remarks are trained on, from the corpora and the written files."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

from eval.corpora import Row, read_rows
from subjx.chinese.training.example import Example, GoldRemark
from subjx.chinese.training.remarks.design import THEME_LEXICON
from subjx.chinese.training.remarks.lessons import Lesson, Mark
from subjx.chinese.training.remarks.urgency import TriagedPost
from subjx.files.bundled import read_tsv
from subjx.results import NEEDS, REMARK_KINDS

WRITTEN = Path(__file__).with_name("remarks")
TEACHER_WEIGHT, OTHER_TEXT_WEIGHT, FORUM_WEIGHT, WRITTEN_WEIGHT = 0.5, 0.15, 1.5, 1.5
ANSWER_WEIGHT = 0.15
_LONGEST_NOUN = 4
_WITHOUT_REMARKS = {
    **dict.fromkeys(("discussion-computing", "discussion-general"), "OPNM"),
    **dict.fromkeys(("courtesy", "notice", "technical-adjective"), "O"),
}
# News, dialogue and the like judge all sorts of things, and never a course.
_OTHER_DOMAINS = ("wiki", "news", "dialogue", "microblog")
_OTHER_LENGTHS = range(11, 80)
_KIND_OF_SIGN = dict(zip("+->", REMARK_KINDS, strict=True))
_WRITTEN_REMARK = re.compile(r"(\w+) ([-+>]) ([^|]*)\|(.*)")
_ASKING = re.compile(
    "(?:希望|建议|请|麻烦)(?:老师|以后|今后)?(?:能够?|可以)?([^，。,]{3,16})[。！]?"
)
# The coders' scale runs from 1 to 7, and its middle is less sure than a yes or a no.
_CHANCE_OF_URGENCY = {2: 0.08, 3: 0.35, 4: 0.85}
# A post that should get a reply ranks a little under one whose writer is blocked.
_CHANCE_OF_LEVEL = (0.0, 0.88, 1.0)
_COPIES = 3
"""A phrase of the lexicon is given this often, so that its pair of words gets an entry."""


def labelled_lesson(row: Row) -> Lesson:
    remarks = tuple(GoldRemark(**remark) for remark in row["remarks"])
    weight = FORUM_WEIGHT if row["domain"].startswith("forum") else 1.0
    return Lesson.of(
        Example(row["text"], None, None, row["topic"], weight, tuple(row["needs"]), remarks)
    )


def teacher_lesson(row: Row) -> Lesson:
    # The teacher is rarely surer than 0.75 of a remark, and is mostly wrong under 0.2.
    marks = [
        Mark(found["theme"], found["kind"], found["start"], found["end"], 0, 0, min(certainty, 1))
        for found in row["remarks"]
        if (certainty := (found["p"] - 0.2) / 0.55) > 0
    ]
    needs = [row["needs"][need] for need in NEEDS]
    return Lesson(row["text"], marks, needs, TEACHER_WEIGHT, row["topic"], teaches_spans=False)


def other_text(data: Path) -> Iterator[Lesson]:
    for row in read_rows(data / "zh", "train") + read_rows(data / "zh", "unlabelled"):
        if row["domain"] in _OTHER_DOMAINS and len(row["text"]) in _OTHER_LENGTHS:
            yield Lesson(row["text"], [], None, OTHER_TEXT_WEIGHT, row["domain"])


def written_examples(path: Path) -> Iterator[Example]:
    for row in read_tsv(path):
        remarks = tuple(
            GoldRemark(theme, _KIND_OF_SIGN[sign], target or None, words)
            for part in row["remarks"].split(" · ")
            for theme, sign, target, words in _WRITTEN_REMARK.findall(part)
        )
        needs = tuple(need for need in NEEDS if need[0].upper() in row["needs"])
        question = row.get("question", "")
        yield Example(row["text"], None, None, None, WRITTEN_WEIGHT, needs, remarks, question)


def written_lessons(path: Path) -> Iterator[Lesson]:
    for example, row in zip(written_examples(path), read_tsv(path), strict=True):
        lesson = Lesson.of(example)
        # Trouble and confusion are far commoner in these than in a real forum.
        yield lesson._replace(weight=1.0) if example.needs else lesson
        if example.question and row["label"] == "O" and len(example.text) <= _LONGEST_NOUN:
            yield lesson._replace(marks=[], needs=None, weight=1.0, question="")


def as_answers(row: Row) -> Iterator[Lesson]:
    """A short sentence with one remark, cut down to what a survey's respondent would write."""
    if len(row["remarks"]) != 1 or len(row["text"]) > 30:
        return
    [remark] = row["remarks"]
    theme, kind = remark["theme"], remark["kind"]
    if kind == "request" and (asked := _ASKING.fullmatch(row["text"])):
        answer, questions = asked[1], ["建议", "改进"]
    elif kind != "request" and theme != "overall" and len(remark["target"] or "") > 2:
        answer, questions = remark["target"], ["优点"] if kind == "praise" else ["不足", "改进"]
    else:
        return
    if kind != "request":
        # Under no question, the bare noun says nothing.
        yield Lesson(answer, [], None, ANSWER_WEIGHT, row["topic"])
    for question in questions:
        marks = [Mark(theme, kind, 0, len(answer))]
        yield Lesson(
            answer, marks, None, ANSWER_WEIGHT, row["topic"], question, teaches_spans=False
        )


def against_the_question(rows: Sequence[Row]) -> Iterator[Lesson]:
    """Short sentences as they are, each under some question. What they plainly say still holds."""
    short = [row for row in rows if len(row["text"]) <= 20 and row["label"] == "subjective"]
    for row, question in zip(short, cycle(("优点", "不足", "建议", "改进", "难度"))):
        if row["remarks"] and (question != "难度" or row["remarks"][0]["theme"] == "difficulty"):
            yield labelled_lesson(row)._replace(
                question=question, weight=ANSWER_WEIGHT, needs=None, teaches_spans=False
            )


def written_without_remarks() -> Iterator[Lesson]:
    """The label's written sentences that are about a subject, or that only inform."""
    for name, labels in _WITHOUT_REMARKS.items():
        for row in read_tsv(WRITTEN.with_name("sentences") / f"{name}.tsv"):
            if row["label"] in labels:
                yield Lesson(row["text"], [], None)


def lexicon_lessons(themes: list[str]) -> Iterator[Lesson]:
    for row in read_tsv(THEME_LEXICON):
        kind = row["role"] if row["role"] in REMARK_KINDS else ""
        for phrase in row["phrases"].split() * _COPIES * (row["theme"] in themes):
            marks = [Mark(row["theme"], kind, 0, len(phrase))]
            yield Lesson(phrase, marks, None, 1 / _COPIES, teaches_spans=False)
            if row["role"] == "thing":
                # Only to name a thing, under no heading, says nothing of it.
                yield Lesson(phrase, [], [0.0] * len(NEEDS), 1 / _COPIES)


def triaged_post(row: Row) -> TriagedPost:
    if "level" in row:
        chance = _CHANCE_OF_LEVEL[row["level"]]
    else:
        chance = _CHANCE_OF_URGENCY.get(int(row["urgency"]), float(row["needs_reply"]))
    return TriagedPost(row["title"] or "", row["text"], chance)
