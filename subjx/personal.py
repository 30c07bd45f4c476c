"""Finds contact details, passwords and student numbers in text, by their shape and their labels."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PLACEHOLDERS = {
    "student_number": "[学号]",
    "phone": "[电话]",
    "email": "[邮箱]",
    "qq": "[QQ号]",
    "wechat": "[微信号]",
    "account": "[账号]",
    "password": "[密码]",
    "identity_number": "[身份证号]",
    "name": "[姓名]",
}
"""What stands in for each kind of detail in masked text."""
PLACEHOLDER = re.compile("|".join(map(re.escape, PLACEHOLDERS.values())))


class Detail(NamedTuple):
    """`text[start:end]` is personal. `kind` is a key of PLACEHOLDERS."""

    start: int
    end: int
    kind: str


# Full-width letters, digits and signs are read as ASCII, which moves no offset. Chinese commas
# and brackets stay as they are, since they end a password and ASCII ones may be part of it.
_WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ＠．＿－＋\u3000\xa0]")
_MAY_HOLD_ONE = re.compile(r"[0-9A-Za-z０-９Ａ-Ｚａ-ｚ][!-~０-９Ａ-Ｚａ-ｚ ]{2}")
_FLAGS = re.ASCII | re.IGNORECASE

_IS = r"(?:[就都也还還]?[是为為]|[:：=])"
_GAP = r"""[\s:：=(（\[【"'“‘「]{0,4}"""
_THEN = rf"{_GAP}{_IS}?{_GAP}"
_NO_SECRET = r"(?!https?:|(?:md5|sha-?\d*|rsa|aes|base64|hash|null|none|\w*input|getpass)\b|\))"
_SECRET = rf"(?=[!-~]{{0,40}}[a-z0-9]){_NO_SECRET}(?:[!#-&*-~]|\(\w+\)){{3,64}}(?<![.,;:])(?![(\w])"
_NO_PRODUCT = "(?!windows|android|iphone|ubuntu|chrome|python|coursera|piazza|moodle|canvas)"
_HANDLE = r"[a-z0-9_][\w-]{2,31}(?![\w(/@-]|\.\w)"
_HAS_DIGIT = r"(?=[a-z_-]{0,31}\d)"

# For each kind: the labels that announce it, and what follows, with the detail as group 1.
_LABELLED = [
    (
        "password",
        "密[码碼]|口令|提取[码碼]|[验驗][证證][码碼]",
        rf"(?:[^\s!-~，。；！？学學]{{0,5}}?(?:{_IS}|[改设設换換]成了?|用的?|[输輸]入了?)"
        rf"(?:[^\s!-~，。；！？]{{1,5}}(?=\d{{6}}))?)?{_GAP}"
        rf"({_SECRET}(?: ?[和与、] ?{_SECRET})?)",
    ),
    (
        "password",
        r"password|passwd|passcode|pwd|pw\b",
        rf"""["']? ?(?:[是为為:：]|= ?(?=["']|{_HAS_DIGIT})|(?:is )?(?={_HAS_DIGIT}))"""
        rf"""[ "'“]{{0,3}}({_SECRET})""",
    ),
    (
        "student_number",
        r"[学學工考][号號]|[学學]生[证證][号號]?|准考[证證][号號]?|student ?(?:id|number|no\.?)",
        rf"[码碼]?{_THEN}([a-z]{{0,5}}\d(?:[a-z0-9]|[ -](?=\d{{3}})){{4,19}})",
    ),
    (
        "phone",
        "[电電][话話]|手[机機]|座[机機]|[联聯][系繫]方式|tel|phone",
        rf"(?:[号號][码碼]?)?{_THEN}(\+?\d(?:[ -]?\d){{6,14}})(?![\w@])",
    ),
    (
        "qq",
        "qq|扣扣|球球|企[鹅鵝娥]|q[群号號]|群|君羊|加我?q",
        rf"(?:交流|答疑|好友)?群?(?:[号號][码碼]?)?{_THEN}([1-9]\d{{4,11}})(?![\w@])",
    ),
    (
        "wechat",
        "[微薇威v]信|wechat|weixin|vx|wx|加我?[v微]|line ?id",
        rf"(?:(?: ?(?:[号號]|id){_THEN}| ?[是为為叫:：]{_GAP})(?=[\w-]{{5}})"
        rf"|(?:(?<!\w)|(?=\W)){_GAP}(?=[\w-]{{6}}){_NO_PRODUCT})({_HANDLE})",
    ),
    (
        "account",
        "用[户戶]名|[账帐賬帳][号號户戶]名?",
        rf"(?: ?{_IS}{_GAP}|{_GAP}{_HAS_DIGIT})({_HANDLE})",
    ),
]
_LABELLED_PATTERNS = [
    (kind, re.compile(rf"(?:{labels}){value}", _FLAGS)) for kind, labels, value in _LABELLED
]
_ANY_LABEL = re.compile("|".join(labels for _, labels, _ in _LABELLED), _FLAGS)
_WECHAT_ID = re.compile(r"wxid_\w{6,}", _FLAGS)
# `git@host` is a repository's address, and `logo@2x.png` a file.
_EMAIL = re.compile(
    r"(?<![\w.+-])(?!git@)[\w.+-]{1,64}"
    r"(?: ?@ ?(?:[a-z0-9-]{1,63}\.){1,5}(?!png|jpe?g)[a-z]{2,}(?![\w(])"
    r"|(?:#| ?[(\[（]at[)\]）] ?)(?:[a-z0-9-]{1,63}\.){1,5}(?:com|cn|edu|net|org|tw|hk)\b)",
    _FLAGS,
)
_MAY_BE_EMAIL = re.compile("[@#]|[aA][tT][])）]")
_IDENTITY_NUMBER = re.compile(
    r"(?<![a-z0-9])[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx](?![a-z0-9])", _FLAGS
)
_MOBILE = re.compile(r"(?<!\d)(?<!\d\.)(?:\+?86[ -]?)?1[3-9]\d([ .-]?)\d{4}\1\d{4}(?!\d)", _FLAGS)
_DIALLED = re.compile(r"(?<![\w.+-])(?:\+|[(（]?0[1-9]|[48]00-)[\d ()（）-]{6,18}\d(?!\w)", _FLAGS)
_LONG_NUMBER = re.compile(r"(?<![a-z0-9])([a-z]{0,5})(\d{7,13})(?![0-9]|\.\d)", _FLAGS)
_LETTERED_NUMBER = re.compile(r"(?<![\w%])(?:20)?[12]\d[A-DF-WYZ]{1,2}\d{6,10}(?!\w)", re.ASCII)
_DIGITS = re.compile(r"\d(?:[ .()（）-]{0,2}\d){5}", re.ASCII)

_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_YEAR_OF_ENTRY = re.compile(r"20[0-3]\d")
_HEXADECIMAL = re.compile("[a-f]+")
_DECIMALS = re.compile(r"(?<=0\.)|(?<=\d\.)(?!20)")
_FAMOUS_NUMBERS = {"998244353", "19260817"}
_CODE_BEFORE = re.compile(
    r"(?:[=+*/%<>&|^~#$\\_.\[{]|\w\(|[\w)\"], ?|\d[ :]|[a-z] ?-|return) ?-?$", _FLAGS
)
_CODE_AFTER = re.compile(r"[a-z]| ?(?:[=+*/%<>&|^\]}]|->|-[a-f0-9]{6})", _FLAGS)
_QUANTITY_BEFORE = re.compile(
    "(?:[输輸]出|[结結]果|答案|等[于於]|返回|得到|值|[种種]子|[时時][间間]戳|大小|[范範][围圍]|[顺順]序|序列"
    "|超[过過]|[课課]程?[号號]|代[码碼]|[错錯][误誤][码碼])"
    "(?:[应應][该該]|[了的])?[是为為:： ]{0,2}-?$"
)
_UNIT = re.compile(
    r" ?(?:[kmg]?b\b|bytes|[mn]?s\b|[次元条條倍秒]|[个個](?!人)|字[节節]|毫秒)", _FLAGS
)


def find_details(text: str) -> list[Detail]:
    """The personal details in a text, in order. Names are not found here."""
    if not _MAY_HOLD_ONE.search(text):
        return []
    details = list(_candidates(_WIDE.sub(_narrow, text)))
    return details and without_overlaps(details)


def without_overlaps(details: Iterable[Detail]) -> list[Detail]:
    """Join details that overlap. Of two that cover the same text, the first given names it."""
    joined: list[Detail] = []
    for detail in sorted(details, key=lambda detail: (detail.start, -detail.end)):
        if not joined or detail.start >= joined[-1].end:
            joined.append(detail)
        elif detail.end > joined[-1].end:
            joined[-1] = joined[-1]._replace(end=detail.end)
    return joined


def _narrow(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else chr(ord(match[0]) - ord("Ａ") + ord("A"))


def _candidates(text: str) -> Iterator[Detail]:
    if _ANY_LABEL.search(text):
        for kind, pattern in _LABELLED_PATTERNS:
            yield from (Detail(*match.span(1), kind) for match in pattern.finditer(text))
        yield from (Detail(*match.span(), "wechat") for match in _WECHAT_ID.finditer(text))
    if _MAY_BE_EMAIL.search(text):
        yield from (Detail(*match.span(), "email") for match in _EMAIL.finditer(text))
    if _DIGITS.search(text):
        for match in _IDENTITY_NUMBER.finditer(text):
            yield Detail(*match.span(), "identity_number")
        for match in _MOBILE.finditer(text):
            if not _inside_a_code(match) and not _is_a_quantity(match):
                yield Detail(*match.span(), "phone")
        for match in _DIALLED.finditer(text):
            yield from _phone_numbers(match)
        for match in _LETTERED_NUMBER.finditer(text):
            yield Detail(*match.span(), "student_number")
        for match in _LONG_NUMBER.finditer(text):
            if _is_student_number(match):
                yield Detail(*match.span(), "student_number")


def _inside_a_code(match: re.Match[str]) -> bool:
    """Whether the digits are part of a hash or a hexadecimal number."""
    before = match.string[max(0, match.start() - 2) : match.start()]
    around = before + match.string[match.end() : match.end() + 2]
    return before == "0x" or bool(re.fullmatch("[0-9a-f]{4}", around))


def _phone_numbers(match: re.Match[str]) -> Iterator[Detail]:
    """Landlines and numbers abroad, which only a numbering plan tells from other digits."""
    if not match[0].strip("01 "):
        return
    from phonenumbers import PhoneNumberMatcher

    for region in ("CN", "TW"):
        for found in PhoneNumberMatcher(match[0], region):
            if found.start == 0:
                yield Detail(match.start(), match.start() + found.end, "phone")


def _is_student_number(match: re.Match[str]) -> bool:
    """Whether a long number without a label is more likely a person's than a date or a value."""
    letters, digits = match.groups()
    text, start, end = match.string, *match.span()
    is_date = _DATE.fullmatch(digits) and not (len(letters) > 1 and letters.isupper())
    if is_date or _is_constant(digits) or _DECIMALS.match(text, start):
        return False
    if _YEAR_OF_ENTRY.match(digits) and len(digits) >= 8:
        # These are masked even in a file name, an address or a program.
        return not re.match("[a-f]{1,5}[0-9]{2}", text[end : end + 7])
    if _HEXADECIMAL.fullmatch(letters) and len(match[0]) == 8:
        return False
    return (
        len(match[0]) >= 8
        and not _is_a_quantity(match)
        and not _CODE_BEFORE.search(text, max(0, start - 12), start)
        and not _CODE_AFTER.match(text, end)
    )


def _is_a_quantity(match: re.Match[str]) -> bool:
    text, start, end = match.string, *match.span()
    return bool(_QUANTITY_BEFORE.search(text, max(0, start - 12), start) or _UNIT.match(text, end))


def _is_constant(digits: str) -> bool:
    number = int(digits)
    return (
        digits.startswith("00")
        or digits.endswith("0000")
        or "000000" in digits
        or (len(set(digits)) <= 2 and not _YEAR_OF_ENTRY.match(digits))
        or digits in "01234567890 9876543210"
        or digits in _FAMOUS_NUMBERS
        or (len(digits) == 13 and digits.startswith("978"))  # An ISBN
        or 1 in (number.bit_count(), (number + 1).bit_count())
    )
