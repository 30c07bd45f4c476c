"""Replaces personal details with placeholders, in whatever is made to be shared."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from subjx.findings.names import ANNOUNCES_A_NAME, NameList, announced_names, is_name_column
from subjx.personal import PLACEHOLDERS, Detail, find_details, without_overlaps

_KIND_NAMES = {
    "student_number": ("学号", "student number", "student numbers"),
    "phone": ("电话号码", "phone number", "phone numbers"),
    "email": ("邮箱", "e-mail address", "e-mail addresses"),
    "qq": ("QQ号", "QQ id", "QQ ids"),
    "wechat": ("微信号", "WeChat id", "WeChat ids"),
    "account": ("账号", "account name", "account names"),
    "password": ("密码", "password", "passwords"),
    "identity_number": ("身份证号", "identity number", "identity numbers"),
    "name": ("姓名", "name", "names"),
}
_MAY_REMAIN = {
    "zh": "教师和未发帖者的姓名、绰号、写法特殊的号码，以及能让人认出作者的经历仍可能保留，"
    "分享前请通读。",
    "en": "Names of staff and of people who did not post, nicknames, oddly written numbers and "
    "stories that identify their writer may remain: read it before you share it.",
}
_SHORTEST_NUMBER = 6


class Masker:
    """Masks contact details, passwords, student numbers and the given students' names."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._authors = names if isinstance(names, set) else set(names)
        self._names = NameList(self._authors)
        initials = re.escape(self._names.initials + self._names.initials.upper())
        self._sign = re.compile(f"[0-9A-Za-z０-９Ａ-Ｚａ-ｚİ{initials}]|{ANNOUNCES_A_NAME.pattern}")
        self._masked: set[tuple[str, str]] = set()
        self._ids: dict[str, str] = {}
        self._last: tuple[str, list[Detail]] = ("", [])

    @property
    def counts(self) -> Counter[str]:
        """How many different details of each kind have been replaced so far."""
        return Counter(kind for kind, _ in self._masked)

    def may_change(self, text: str) -> bool:
        """A quick test that most Chinese sentences fail: they hold no sign of a detail."""
        return self._sign.search(text) is not None

    def spans(self, text: str) -> list[Detail]:
        """Where the details are, in order and apart."""
        if not self._sign.search(text):
            return []
        # A post is asked about once for each of its sentences.
        if text != self._last[0]:
            details = find_details(text)
            details += self._names.find(text) + announced_names(text, details)
            self._last = text, details and without_overlaps(details)
        return self._last[1]

    def mask(self, text: str, start: int = 0, end: int | None = None) -> str:
        """`text[start:end]` with placeholders. The rest of the text may hold a detail's label."""
        if not (details := self.spans(text)):
            return text[start:end]
        end = len(text) if end is None else end
        pieces: list[str] = []
        for detail in details:
            if detail.start < end and detail.end > start:
                pieces += text[start : detail.start], PLACEHOLDERS[detail.kind]
                self._masked.add((detail.kind, text[detail.start : detail.end]))
                start = detail.end
        return "".join([*pieces, text[start:end]])

    def mask_id(self, id: str | int) -> str:
        """The id itself or, if it is personal, a number such as `#1` that stands for it alone."""
        text = str(id)
        if len(text) < _SHORTEST_NUMBER and text.isdecimal():
            return text
        if self.mask(text) == text:
            if text not in self._authors or len(text) < _SHORTEST_NUMBER:
                return text
            self._masked.add(("account", text))
        return self._number(text)

    def mask_group(self, column: str, value: str) -> str:
        """A value by which posts are grouped. Course codes and teachers' names stay."""
        if value and (
            column.lower() == "author" or is_name_column(column) or value in self._authors
        ):
            self._masked.add(("name", value))
            return f"{PLACEHOLDERS['name']} {self._number(value)}"
        looks_like_a_code = column.lower() != "id" and value.isascii() and value.isalnum()
        if looks_like_a_code and all(kind == "student_number" for *_, kind in self.spans(value)):
            return value
        masked = self.mask(value)
        return value if masked == value else f"{masked} {self._number(value)}"

    def _number(self, text: str) -> str:
        return self._ids.setdefault(text, f"#{len(self._ids) + 1}")


def masking_note(counts: Mapping[str, int], language: str) -> str:
    """Says, in `zh` or `en`, how many details were masked and what may remain."""
    found = [(counts[kind], names) for kind, names in _KIND_NAMES.items() if counts.get(kind)]
    if language == "zh":
        listed = "、".join(f"{count:,}个{names[0]}" for count, names in found)
        opening = f"已隐去{listed}。" if found else "所列内容中未发现需要隐去的个人信息。"
    else:
        listed = ", ".join(f"{count:,} {names[1 if count == 1 else 2]}" for count, names in found)
        opening = f"Masked {listed}. " if found else "Found nothing to mask in what is shown. "
    return opening + _MAY_REMAIN[language]
