"""Which posts are left out, and how many were."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from subjx.formats.options import Notify, ReadOptions
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text, is_set
from subjx.formats.rows.columns import name_key, require_column

_STATUSES = {"deleted": "deleted", "已删除": "deleted", "private": "private", "私密": "private"}
_STAFF, _AUTHOR, _VALUE = "by staff", "by --exclude-author", "by --exclude"


class Exclusion:
    """Applies the rules for leaving out posts over one run, and keeps the count."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._authors = set(map(_comparable, options.exclude_authors))
        self._counts: Counter[str] = Counter()

    def test(
        self, names: Sequence[str], roles: Mapping[str, str], source: str
    ) -> Callable[[Post], bool] | None:
        """A function that says whether to leave out a post of one table; None if none can be."""
        flags = [(roles[role], role) for role in ("deleted", "private") if role in roles]
        status = roles.get("status")
        staff = self._options.exclude_staff
        values = [
            (require_column(names, name, source, "--exclude"), _comparable(value))
            for name, value in self._options.exclude
        ]

        def reason(post: Post) -> str | None:
            get = post.fields.get
            for column, flag in flags:
                if is_set(get(column)):
                    return flag
            if status and (state := name_key(cell_text(get(status))[:20])) in _STATUSES:
                return _STATUSES[state]
            if staff and post.staff:
                return _STAFF
            if self._authors and _comparable(post.author) in self._authors:
                return _AUTHOR
            if values and any(_comparable(get(column)) == value for column, value in values):
                return _VALUE
            return None

        def leaves_out(post: Post) -> bool:
            if why := reason(post):
                self._counts[why] += 1
            return why is not None

        return leaves_out if flags or status or staff or self._authors or values else None

    def report(self, notify: Notify) -> None:
        """Say what was left out, and which option found nothing to leave out."""
        if total := self._counts.total():
            counts = ", ".join(f"{count:,} {why}" for why, count in self._counts.items())
            notify(f"Left out {total:,} post{'s' * (total > 1)}: {counts}.")
        if self._options.exclude_staff and not self._counts[_STAFF]:
            notify("No post is marked as staff's: name the staff with --exclude-author.")
        for given, why in (self._authors, _AUTHOR), (self._options.exclude, _VALUE):
            if given and not self._counts[why]:
                notify(f"No post was left out {why}: spell the value as the export does.")


def _comparable(value: object) -> str:
    return cell_text(value).strip().casefold()
