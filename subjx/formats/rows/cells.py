"""The value of one cell, however its file spelled or typed it."""

import re
from typing import Any

_NO = {"", "0", "0.0", "false", "f", "no", "n", "none", "null", "nan", "na", "n/a", "-"}
_NO |= {"否", "不", "无", "無", "假", "未删除", "未刪除", "正常", "公开", "公開", "nein", "non"}
FORMULA_SIGNS = "=+-@＝＋－＠"
# Exporters put a quote before text that a spreadsheet would run as a formula.
_GUARD = re.compile(f"'+[{re.escape(FORMULA_SIGNS)}]")


def cell_text(value: Any) -> str:
    """A cell as text: `666.0` is `666`, and a missing value is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def is_set(value: Any) -> bool:
    """Whether a cell holds a yes, a date or an id, and not one of the spellings of nothing."""
    if not value or value == "0":
        return False
    return (value if type(value) is str else cell_text(value)).strip().lower() not in _NO


def unwrapped(value: Any, *keys: str) -> Any:
    """The plain value in an object: under one of `keys`, or in MongoDB's {"$oid": ...}."""
    while isinstance(value, dict):
        value = next((value[key] for key in value if key in keys or key.startswith("$")), None)
    return None if isinstance(value, list) else value


def reference(value: Any) -> str | None:
    """An id as text, so that 7, "7", "7.0" and {"id": 7} refer to the same thing."""
    if value is None or (type(value) is str and value.isalnum()):
        return value
    text = (value if type(value) is str else cell_text(unwrapped(value, "id", "_id"))).strip()
    return (text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text) or None


def identifier(value: Any) -> str | int | None:
    """A whole number is the same id in every format; `007` and very long ones stay text."""
    text = value if type(value) is str and value.isdigit() else reference(value)
    if text and text.isdigit() and text.isascii() and len(text) < 16:
        return int(text) if text[0] != "0" or text == "0" else text
    return text


def typed_text(text: str) -> str:
    """What was typed in a cell, without what spreadsheets and exporters add to it."""
    return (text[1:] if _GUARD.match(text) else text).replace("_x000D_", "")
