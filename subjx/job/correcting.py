"""Lays a user's corrections over the model's verdicts."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from subjx.chinese.remarks.themes import OVERALL, OwnTheme, Theme, bundled_themes, theme_keys
from subjx.errors import InputError
from subjx.formats.corrections import (
    VERDICT_FIELDS,
    CorrectedRemark,
    Correction,
    read_corrections,
)
from subjx.formats.options import Notify, ignore
from subjx.formats.post import Post
from subjx.formats.rows.columns import name_key
from subjx.job.batches import JudgedBatch, PostBatch
from subjx.job.matching import Matcher, locate, text_key
from subjx.results import Remark, RemarkKind, Sentence

# The urgency of a post in which the user found a need, and of one that they cleared of needs.
NEEDED, NOT_NEEDED = 0.9, 0.1
_ROWS_NAMED = 5


class Corrections:
    """One corrections file, checked against the themes in use."""

    def __init__(
        self,
        path: Path,
        themes: Mapping[str, Theme],
        notify: Notify = ignore,
        own_themes: Sequence[OwnTheme] = (),
    ) -> None:
        self.path = path
        names = theme_names(themes, own_themes)
        self.overall = names.get(OVERALL, OVERALL)
        """The theme for the course as a whole, which the user may have renamed."""
        self.rows = [self._with_theme_keys(row, names) for row in read_corrections(path, notify)]
        self.matcher = Matcher(self.rows)
        if conflicts := [f"{first} and {last}" for first, last in self.matcher.conflicts]:
            notify(
                f"{path}: {len(conflicts):,} pair(s) of rows disagree about one sentence, and the "
                f"later row holds: {_first_few(conflicts)}."
            )

    def _with_theme_keys(self, correction: Correction, names: Mapping[str, str]) -> Correction:
        if not correction.remarks:
            return correction
        remarks: dict[tuple[str, RemarkKind], CorrectedRemark] = {}
        for remark in correction.remarks:
            if (theme := names.get(name_key(remark.theme))) is None:
                raise InputError(
                    f"{self.path}, row {correction.row}: there is no theme {remark.theme[:40]!r}; "
                    f"write one of {', '.join(dict.fromkeys(names.values()))}."
                )
            remarks.setdefault((theme, remark.kind), remark._replace(theme=theme))
        return correction._replace(remarks=tuple(remarks.values()))

    def with_authors(
        self, batches: Iterable[tuple[list[Post], PostBatch]]
    ) -> Iterator[tuple[list[Post], PostBatch]]:
        """Tell each batch the authors so far, whom a masked name may stand for."""
        seen: set[str] = set()
        authors = ""
        for posts, batch in batches:
            if self.matcher.has_names:
                new = {post.author for post in posts if post.author} - seen
                seen |= new
                authors += "".join(f"{text_key(author)} " for author in new)
            yield posts, batch._replace(authors=authors)

    def find(self, judged: JudgedBatch) -> dict[int, Correction]:
        """The correction of each row of the verdicts that has one."""
        posts, verdicts = judged.posts, judged.verdicts
        ids = posts.facts["id"]
        found = (
            self.matcher.find(text, posts.frames[post].question, ids[post], posts.authors)
            for post, text in zip(verdicts.post, verdicts.text, strict=True)
        )
        return {row: correction for row, correction in enumerate(found) if correction}

    @staticmethod
    def apply(judged: JudgedBatch, overall: str = OVERALL) -> None:
        """Change the verdicts and the urgency of a batch as its matched corrections say."""
        verdicts = judged.verdicts
        needs_before = verdicts.needs.copy()
        for row, correction in judged.matched.items():
            model = Sentence(*(column[row] for column in verdicts[1:]))
            verdict = corrected(model, correction, overall)
            for column, value in zip(verdicts[1:], verdict, strict=True):
                column[row] = value
            judged.corrected[row] = [
                name for name in VERDICT_FIELDS if getattr(correction, name) is not None
            ]
        checked = {row for row, fields in judged.corrected.items() if "needs" in fields}
        for post in {verdicts.post[row] for row in checked}:
            rows = range(bisect_left(verdicts.post, post), bisect_right(verdicts.post, post))
            urgency = judged.urgency[post] or 0.0
            if any(verdicts.needs[row] for row in rows if row in checked):
                judged.urgency[post] = max(urgency, NEEDED)
            elif not any(verdicts.needs[row] for row in rows) and (
                any(needs_before[row] for row in rows) or checked.issuperset(rows)
            ):
                judged.urgency[post] = min(urgency, NOT_NEEDED)

    def summary(self, used: Counter[int]) -> str:
        """What became of the corrections, given how many sentences each row of the file matched."""
        rows = [correction.row for correction in self.matcher.corrections]
        unused = [str(row) for row in sorted(rows) if row not in used]
        return (
            f"{self.path}: applied {len(rows) - len(unused):,} correction(s) to "
            f"{used.total():,} sentence(s); {len(unused):,} matched nothing"
            + (f" (row {_first_few(unused)})." if unused else ".")
        )


def theme_names(themes: Mapping[str, Theme], own: Sequence[OwnTheme]) -> dict[str, str]:
    """Each theme by its key, its name in either language, and those of any that it replaced."""
    keys = theme_keys(bundled_themes())
    replaced = {
        keys.get(name.casefold()): each.theme
        for each in own
        for name in (each.theme, *each.includes)
    }
    former = {name_key(name): replaced[key] for name, key in keys.items() if key in replaced}
    return former | {name_key(name): key for key, names in themes.items() for name in (*names, key)}


def corrected(model: Sentence, correction: Correction, overall: str = OVERALL) -> Sentence:
    """The verdict with what the user checked, and the rest made to agree with that."""
    verdict = model
    if correction.needs is not None:
        verdict = verdict._replace(needs=list(correction.needs))
    if correction.label == "objective":
        verdict = verdict._replace(
            label="objective", probability=0.0, polarity=None, intensity=None
        )
    elif correction.label == "subjective":
        verdict = verdict._replace(
            label="subjective",
            probability=1.0,
            polarity=correction.polarity or model.polarity or "neutral",
            intensity=model.intensity or "medium",
        )
    if (verdict.label, verdict.polarity) != (model.label, model.polarity):
        verdict = verdict._replace(cues=[])
        if correction.polarity or correction.label == "objective":
            verdict = verdict._replace(remarks=_agreeing_remarks(verdict, overall))
    if correction.remarks is not None:
        verdict = verdict._replace(
            remarks=[_placed(remark, model) for remark in correction.remarks]
        )
    return verdict


def _agreeing_remarks(verdict: Sentence, overall: str) -> list[Remark]:
    """The model's remarks, as far as they can stand with the user's label and polarity."""
    remarks = verdict.remarks
    kinds = {remark.kind for remark in remarks}
    if verdict.label == "objective":
        # A fault that is plainly reported is objective, and still a complaint.
        return _of_kind(remarks, "complaint") if "trouble" in verdict.needs else []
    if verdict.polarity == "neutral":
        return remarks if {"praise", "complaint"} <= kinds else _of_kind(remarks, "request")
    kind: RemarkKind = "praise" if verdict.polarity == "positive" else "complaint"
    if kind in kinds:
        return remarks
    if kinds <= {"request"}:
        return [*remarks, _placed(CorrectedRemark(overall, kind), verdict)]
    return [
        remark if remark.kind == "request" else replace(remark, kind=kind) for remark in remarks
    ]


def _of_kind(remarks: Iterable[Remark], kind: RemarkKind) -> list[Remark]:
    return [remark for remark in remarks if remark.kind == kind]


def _placed(given: CorrectedRemark, model: Sentence) -> Remark:
    """Its words are the user's, else those of the model's remark on the theme, else all."""
    text = model.text
    span = locate(given.words, text) if given.words else None
    named = locate(given.target, text) if given.target else None
    target = text[slice(*named)] if named else None
    alike = [remark for remark in model.remarks if remark.theme == given.theme]
    if alike and not span:
        nearest = (_of_kind(alike, given.kind) or alike)[0]
        return replace(nearest, kind=given.kind, target=target or nearest.target, probability=1.0)
    start, end = span or (0, len(text))
    words = text[start:end]
    return Remark(
        given.theme, given.kind, target, words, model.start + start, model.start + end, 1.0
    )


def _first_few(items: Sequence[str]) -> str:
    return ", ".join(items[:_ROWS_NAMED]) + (", ..." if len(items) > _ROWS_NAMED else "")
