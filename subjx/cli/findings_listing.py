"""Findings as text for people to read."""

from collections.abc import Iterator

from subjx.cli.options.findings import wrapped
from subjx.findings import Findings
from subjx.findings.figures import KINDS
from subjx.report.memo_wording import Wording


def listing(findings: Findings, wording: Wording, most: int | None) -> Iterator[str]:
    """The first `most` findings of each kind, and as many groups."""
    ranked = findings.ranked()
    for kind in KINDS:
        own = [finding for finding in ranked if finding.kind == kind]
        if own:
            yield f"{wording[kind]}  {wording.share(findings.whole.kinds[kind])}"
        for finding in own[:most]:
            names = [wording.group(finding.group)] if findings.by else []
            name = " · ".join([*names, wording.theme(finding.theme)])
            parts = [name, wording.share(finding.share), *wording.marks(finding)]
            yield from wrapped("  ".join(parts), 2)
            yield from wrapped("  ".join(map(str, finding.repeated_phrases())), 6)
            for quote in finding.quotes[:1]:
                yield from wrapped(f"“{quote.text}”", 6)
        yield from _ending(len(own), most, wording)
    if len(findings.groups) > 1:
        yield wording["groups"]
        for group in findings.groups[:most]:
            share = wording.share(group.kinds["complaint"])
            yield from wrapped(
                f"{wording.group(group.values)}  {share}  {wording.rating(group)}", 2
            )
        yield from _ending(len(findings.groups), most, wording)


def _ending(count: int, most: int | None, wording: Wording) -> Iterator[str]:
    if most is not None and count > most:
        yield "  " + wording["more"].format(count - most)
    if count:
        yield ""
