"""The memo: a one-page overview of the findings, and a short section for each group."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from subjx.chinese.remarks.themes import OVERALL
from subjx.errors import InputError
from subjx.findings import Finding, Findings, Group, masking_note
from subjx.findings.figures import KINDS, PhraseCount
from subjx.findings.summary import FEW_RESPONDENTS
from subjx.formats.terminal import safe
from subjx.formats.writers.wrapping import display_width, wrap
from subjx.report.memo_document import Bold, Document
from subjx.report.memo_wording import Wording, percent, with_interval

MAX_SECTIONS = 5_000

# These numbers keep the overview to one page.
_IN_OVERVIEW = {"complaint": 5, "request": 3, "praise": 3}
_GROUPS_IN_OVERVIEW = 5
_CHANGES_IN_OVERVIEW = 3
_WORDS_CELL = 46
_NAME_CELL = 32
_THEME_CELL = 22

_IN_SECTION = {"complaint": 3, "request": 2, "praise": 2}
_IN_DETAIL = {"complaint": 8, "request": 5, "praise": 5}
_PHRASES = 3


class Memo:
    def __init__(self, findings: Findings, wording: Wording, title: str | None = None) -> None:
        if len(findings.groups) > MAX_SECTIONS:
            raise InputError(
                f"A memo holds at most {MAX_SECTIONS:,} groups, not {len(findings.groups):,}: "
                "choose another --by, narrow the input with --only, or write -o findings.xlsx."
            )
        self._findings, self._wording = findings, wording
        self._title = title or wording["title"]
        self._document = Document(self._title, wording.language)
        self._overview()
        if findings.by:
            self._sections()
        elif findings.whole.findings and _may_quote(findings.whole):
            self._document.paragraph(wording["details"], style="Heading 1", new_page=True)
            self._themes(findings.whole, _IN_DETAIL, quotes=3)
        self._method()

    def save(self, file: BinaryIO) -> None:
        self._document.save(file)

    def _overview(self) -> None:
        document, wording, whole = self._document, self._wording, self._findings.whole
        document.paragraph(self._title, style="Title")
        document.paragraph(Bold(wording.size(whole)), wording["space"], wording.kinds(whole))
        context = wording.period(self._findings), wording.left_out(self._findings.left_out)
        if any(context):
            document.paragraph(wording.sentences(*context), style="Note")
        head = [wording[name] for name in ("theme", "posts", "interval", "phrases")]
        for kind in KINDS:
            document.paragraph(wording[kind], style="Heading 2")
            if top := _top(whole, kind, _IN_OVERVIEW[kind]):
                document.table(head, list(map(self._row, top)), (24, 9, 20, 52))
            else:
                document.paragraph(wording["none"])
        if self._findings.previous_total:
            self._changes()
        if len(self._findings.groups) > 1:
            worst = len(self._findings.groups) > _GROUPS_IN_OVERVIEW
            document.paragraph(wording["worst" if worst else "groups"], style="Heading 2")
            self._group_table(self._findings.groups[:_GROUPS_IN_OVERVIEW], _NAME_CELL)
        few = "" if _may_quote(whole) else wording["few"].format(FEW_RESPONDENTS)
        document.paragraph(wording.sentences(few, wording["caution"]), style="Note")

    def _quotable_phrases(self, finding: Finding) -> list[PhraseCount]:
        """The overview must not show what a small group's own section holds back."""
        if not _may_quote(self._findings.whole):
            return []
        phrases = finding.repeated_phrases()[:_PHRASES]
        if all(phrase.posts >= FEW_RESPONDENTS for phrase in phrases):
            return phrases
        shown_elsewhere = {
            phrase.phrase
            for group in filter(_may_quote, self._findings.groups)
            for one in group.findings
            if (one.theme, one.kind) == (finding.theme, finding.kind)
            for phrase in one.phrases
        }
        return [
            one for one in phrases if one.posts >= FEW_RESPONDENTS or one.phrase in shown_elsewhere
        ]

    def _row(self, finding: Finding) -> list[str]:
        phrases = self._quotable_phrases(finding)
        words = "　".join(map(str, phrases))
        while len(phrases) > 1 and display_width(words) > _WORDS_CELL:
            phrases.pop()
            words = "　".join(map(str, phrases))
        if not phrases and _may_quote(self._findings.whole) and (quotes := finding.quotes):
            shortest = _cut(min((quote.text for quote in quotes), key=len), _WORDS_CELL)
            words = f"“{shortest}”"
        theme = _cut(self._wording.theme(finding.theme), _THEME_CELL)
        return [theme, f"{finding.share.posts:,}", with_interval(finding.share), words]

    def _changes(self) -> None:
        wording = self._wording
        self._document.paragraph(wording["changes"], style="Heading 2")
        in_groups = self._findings.ranked() if len(self._findings.groups) > 1 else []
        changed = [one for one in self._findings.whole.findings + in_groups if one.against_previous]
        for finding in changed[:_CHANGES_IN_OVERVIEW]:
            figures = f"  {percent(finding.share.value)}  {wording.marks(finding)[0]}"
            where = _cut(wording.group(finding.group), _NAME_CELL)
            name = " · ".join(filter(None, [where, self._name(finding)]))
            self._document.paragraph(Bold(name), figures, style="Cell")
        if not changed:
            self._document.paragraph(wording["no_changes"], style="Cell")

    def _group_table(self, groups: Sequence[Group], longest_name: int | None = None) -> None:
        wording, rated = self._wording, bool(self._findings.whole.ratings)
        columns = ("posts", "complaint", "main_complaint", "praise", "mean")
        head = [_cut(" · ".join(self._findings.by), _NAME_CELL), *map(wording.__getitem__, columns)]
        rows = [
            [
                _cut(wording.group(group.values), longest_name),
                f"{group.total:,}",
                with_interval(group.kinds["complaint"]),
                "".join(wording.theme(one.theme) for one in _top(group, "complaint", 1)),
                percent(group.kinds["praise"].value),
                "–" if group.rating is None else f"{group.rating:.2f}",
            ]
            for group in groups
        ]
        widths, shown = [35, 9, 18, 22, 10, 10], slice(None if rated else -1)
        self._document.table(head[shown], [row[shown] for row in rows], widths[shown])

    def _sections(self) -> None:
        document, wording, groups = self._document, self._wording, self._findings.groups
        listed = len(groups) > _GROUPS_IN_OVERVIEW
        if listed:
            document.paragraph(wording["groups"], style="Heading 1", new_page=True)
            self._group_table(groups)
        document.paragraph(wording["sections"], style="Heading 1", new_page=not listed)
        for group in groups:
            name = wording.group(group.values)
            document.paragraph(name, style="Heading 2")
            document.paragraph(
                wording.sentences(wording.size(group), wording.kinds(group)), keep=True
            )
            self._themes(group, _IN_SECTION, quotes=2)

    def _themes(self, group: Group, most: dict[str, int], quotes: int) -> None:
        document, wording = self._document, self._wording
        if not _may_quote(group):
            document.paragraph(wording["few"].format(FEW_RESPONDENTS), style="Note", keep=True)
        if not group.findings:
            document.paragraph(wording["no_remarks"])
        used: set[str] = set()
        others = []
        for kind in KINDS:
            own = [finding for finding in group.findings if finding.kind == kind]
            top = _top(group, kind, most[kind])
            for finding in own:
                if finding in top or finding.against_previous or finding.against_rest == "higher":
                    self._finding(finding, quotes if _may_quote(group) else 0, used)
                else:
                    others.append(finding)
        if others:
            document.paragraph(self._others(others), style="Note")

    def _finding(self, finding: Finding, quotes: int, used: set[str]) -> None:
        """`used` are the section's quotes so far: one sentence often bears on two themes."""
        wording = self._wording
        fresh, phrases = [], []
        if quotes:
            fresh = [quote for quote in finding.quotes if quote.text not in used][:quotes]
            phrases = (finding.repeated_phrases() if fresh else finding.phrases)[:_PHRASES]
        used.update(quote.text for quote in fresh)
        figures = [
            "",
            wording.share(finding.share),
            *wording.marks(finding),
            *map(_unbroken, phrases),
        ]
        runs = Bold(self._name(finding)), "　".join(figures)
        self._document.paragraph(*runs, style="Finding", keep=bool(fresh))
        for quote in fresh:
            before, words, after = quote.text.partition(quote.words or quote.text)
            self._document.paragraph(f"“{before}", Bold(words), f"{after}”", style="Quote")

    def _others(self, findings: Iterable[Finding]) -> str:
        wording = self._wording
        by_kind: dict[str, list[str]] = {}
        for one in findings:
            by_kind.setdefault(one.kind, []).append(
                f"{wording.theme(one.theme)} {one.share.posts:,}"
            )
        return wording.sentences(
            *(
                wording["other_themes"].format(wording[kind].lower(), wording["comma"].join(themes))
                for kind, themes in by_kind.items()
            )
        )

    def _name(self, finding: Finding) -> str:
        return f"{self._wording[finding.kind + '_one']} · {self._wording.theme(finding.theme)}"

    def _method(self) -> None:
        wording, masker = self._wording, self._findings.masker
        self._document.paragraph(wording["method"], style="Heading 1")
        notes = [wording["counting"], wording["ranking"]]
        if len(self._findings.groups) > 1 or self._findings.previous_total:
            notes.append(wording["testing"])
        notes.append(
            masking_note(masker.counts, wording.language) if masker else wording["unmasked"]
        )
        for note in notes:
            self._document.paragraph(note, style="Note")


def _may_quote(group: Group) -> bool:
    return group.respondents >= FEW_RESPONDENTS


def _top(group: Group, kind: str, most: int) -> list[Finding]:
    """The leading themes of one kind. `overall` says too little to be one of them."""
    own = [one for one in group.findings if one.kind == kind and one.share.posts]
    return ([one for one in own if one.theme != OVERALL] or own)[:most]


def _unbroken(phrase: PhraseCount) -> str:
    return str(phrase).replace(" ×", "\xa0×")


def _cut(text: str, width: int | None) -> str:
    """`width` counts a Chinese character as two."""
    text = safe(text)
    if width is None or display_width(text) <= width:
        return text
    _, end, _ = next(wrap(text, width - 2))
    return text[:end].rstrip() + "…"
