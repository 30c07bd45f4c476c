"""Who is staff, which posts are left out, and how many were."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from subjx.errors import InputError
from subjx.formats.options import Notify, ReadOptions
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text, is_set
from subjx.formats.rows.columns import listed, name_key, named_columns, require_column

_STATUSES = {
    word: reason
    for reason, words in {
        "deleted": "deleted removed trash trashed 已删除 删除 已撤回",
        "hidden": "hidden 已屏蔽 屏蔽 已隐藏 隐藏 审核未通过 草稿",
        "private": "private 私密 私有 不公开 非公开 仅自己可见 仅教师可见 仅老师可见",
    }.items()
    for word in words.split()
}
_NOT_PUBLIC = {
    "0",
    "false",
    "f",
    "no",
    "n",
    "否",
    "不",
    "不公开",
    "非公开",
    "不可见",
    "私密",
    "private",
}
_STAFF, _AUTHOR, _VALUE, _ONLY = "by staff", "by --exclude-author", "by --exclude", "by --only"
_OUTSIDE, _UNDATED = "outside the period", "without a time to place in the period"

_STAFF_WORDS = (
    r"(?:teacher|instructor|staff|tutor|professor|lecturer|moderator|admin|administrator|manager)s?"
    r"(?:enrollment)?(?![a-z])"
    r"|teaching ?(?:assistant|fellow)|faculty$|(?<![a-z])ta(?:enrol\w*)?(?![a-z])"
    r"|[教老讲講导導][师師]|助教|教授|教[职職]?[员員工]|管理[员員]|版主|[课課]程[团團][队隊]"
)
_STAFF_ROLE = re.compile(_STAFF_WORDS)
_NEGATED = re.compile(rf"(?:\bnon|\bnot(?: an?)?|非|不是)[-_ ]?(?:{_STAFF_WORDS})")
_STUDENT_ROLE = re.compile(
    r"(?:student|learner|[学學][生员員]|同[学學]|[科究范範]生)s?(?:enrollment)?$"
)
_ROLE_SEPARATOR = re.compile(r"[,;/|、，；()（）]")
_YES_OR_NO_COLUMN = re.compile("^(?:is|是否|staff$)")
_YES = {"1", "true", "t", "yes", "y", "是", "√"}

Reason = Callable[[Post], str | None]


def staff_reader(column: str, cells: Sequence[Any]) -> Callable[[Any], bool] | None:
    """What says whether a cell of `column` marks staff; None for codes, which say nothing."""
    if _YES_OR_NO_COLUMN.match(name_key(column)):
        return lambda value: _comparable(value) in _YES or _is_staff_role(cell_text(value))
    roles = set(map(_comparable, cells))
    if all(role.isascii() and (len(role) < 3 or role.isdigit()) for role in roles - {"ta"}):
        return (lambda value: _comparable(value) == "ta") if "ta" in roles else None
    return lambda value: _is_staff_role(cell_text(value))


@lru_cache(maxsize=1024)
def _is_staff_role(roles: str) -> bool:
    """`non-staff` and `Business Administration student` are not; `student, TA` is."""
    parts = map(str.strip, _ROLE_SEPARATOR.split(_NEGATED.sub("", roles.casefold())))
    return any(_STAFF_ROLE.search(part) and not _STUDENT_ROLE.search(part) for part in parts)


class Exclusion:
    """Applies the rules for leaving out posts over one run, and keeps the count."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._staff = set(map(_comparable, options.staff))
        self._authors = set(map(_comparable, options.exclude_authors))
        self._counts: Counter[str] = Counter()
        self._matched: set[tuple[str, str]] = set()
        """The options, and their values, that some post has answered to."""

    def refuse_codes(self, source: str, column: str, cells: Sequence[Any]) -> None:
        """Stop if staff are to be left out, and only `column`, which holds codes, could say who."""
        codes = sorted(set(map(cell_text, cells)) - {""})
        if self._options.exclude_staff and not self._staff and codes:
            raise InputError(
                f"{source}: the codes in {column!r} ({listed(codes)}) do not say who is staff: "
                f"give --exclude {column}=CODE in place of --exclude-staff."
            )

    def rules(self, names: Sequence[str], roles: Mapping[str, str], source: str) -> list[Reason]:
        """For one table, the functions that each give a reason to leave out a post, or None."""
        options = self._options
        rules: list[Reason] = [self._by_author] if self._staff or self._authors else []
        rules += self._by_state(roles)
        if options.exclude_staff:
            rules.append(lambda post: _STAFF if post.staff else None)
        for why, pairs in (_VALUE, options.exclude), (_ONLY, options.only):
            values: dict[str, dict[str, str]] = {}
            for name, value in pairs:
                column = _column(name, names, roles, source, why.removeprefix("by "))
                values.setdefault(column, {})[_comparable(value)] = f"{name}={value}"
            rules += [self._by_value(why, column, wanted) for column, wanted in values.items()]
        if options.since or options.until:
            rules.append(self._by_period)
        return rules

    def kept(self, posts: list[Post], rules: Sequence[Reason]) -> list[Post]:
        """The posts that no rule leaves out. Each rule sees all, to know what it has matched."""
        reasons: list[str | None] = [None] * len(posts)
        for rule in rules:
            if any(found := list(map(rule, posts))):
                reasons = [first or later for first, later in zip(reasons, found, strict=True)]
        self._counts.update(filter(None, reasons))
        return [post for post, reason in zip(posts, reasons, strict=True) if not reason]

    def report(self, notify: Notify) -> None:
        """Say what was left out, and which option found nothing."""
        options = self._options
        if total := self._counts.total():
            counts = ", ".join(f"{count:,} {why}" for why, count in self._counts.items())
            hint = " --include-private reads the private ones." * ("private" in self._counts)
            notify(f"Left out {total:,} post{'s' * (total > 1)}: {counts}.{hint}")
        if options.exclude_staff and not self._counts[_STAFF] and not self._staff:
            notify("No post is marked as staff's: name the staff with --staff.")
        for why, given in (
            ("by --staff", options.staff),
            (_AUTHOR, options.exclude_authors),
            (_VALUE, map("=".join, options.exclude)),
            (_ONLY, map("=".join, options.only)),
        ):
            if unused := [v for v in given if (why, _comparable(v)) not in self._matched]:
                notify(f"No post was matched {why} {listed(unused)}: spell it as the export does.")

    def _by_author(self, post: Post) -> str | None:
        author = _comparable(post.author)
        if self._staff:
            post.staff = bool(post.staff) or author in self._staff
            if author in self._staff:
                self._matched.add(("by --staff", author))
        if author not in self._authors:
            return None
        self._matched.add((_AUTHOR, author))
        return _AUTHOR

    def _by_state(self, roles: Mapping[str, str]) -> list[Reason]:
        allowed = "private" if self._options.include_private else None

        def flagged(column: str, reason: str) -> Reason:
            return lambda post: reason if (v := post.fields.get(column)) and is_set(v) else None

        def by_status(post: Post) -> str | None:
            reason = _STATUSES.get(name_key(cell_text(post.fields.get(roles["status"]))[:20]))
            return None if reason == allowed else reason

        def by_audience(post: Post) -> str | None:
            audience = name_key(cell_text(post.fields.get(roles["public"]))[:20])
            return "private" if audience in _NOT_PUBLIC else None

        flags = [flag for flag in ("deleted", "hidden", "private") if flag != allowed]
        rules = [flagged(roles[flag], flag) for flag in flags if flag in roles]
        rules += [by_status] * ("status" in roles)
        return rules + [by_audience] * ("public" in roles and not allowed)

    def _by_value(self, why: str, column: str, wanted: Mapping[str, str]) -> Reason:
        def rule(post: Post) -> str | None:
            cell = post.fields.get(column)
            members = cell if isinstance(cell, list) else [cell]
            found = wanted.keys() & map(_comparable, members)
            self._matched.update((why, _comparable(wanted[value])) for value in found)
            return why if bool(found) == (why == _VALUE) else None

        return rule

    def _by_period(self, post: Post) -> str | None:
        if self._options.in_period(post.time):
            return None
        return _OUTSIDE if post.time else _UNDATED


def _column(
    wanted: str, names: Sequence[str], roles: Mapping[str, str], source: str, option: str
) -> str:
    """The column of that name, or else the one that plays that role."""
    found = named_columns(names, wanted) or [roles.get(wanted.lower(), "")]
    return found[0] or require_column(names, wanted, source, option)


def _comparable(value: object) -> str:
    return cell_text(value).strip().casefold()
