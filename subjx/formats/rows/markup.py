"""Reducing HTML to the text that the author wrote, and leaving plain text alone."""

import re
from functools import lru_cache

from subjx.errors import InputError
from subjx.formats.limits import MARKUP_DEPTH

_BLOCKS = (
    "p|br|div|li|ul|ol|tr|td|th|table|h[1-6]|pre|blockquote|hr|aside|dl|dt|dd|section|article"
    "|header|footer|figure|figcaption|details|summary|center|caption"
)
_FORMATTING = "a|b|i|u|s|em|strong|font|code|tt|big|small|strike|nobr"
_TAGS = (
    f"{_BLOCKS}|span|{_FORMATTING}|img|sub|sup|del|ins|mark|tbody|thead|tfoot|colgroup|col|wbr"
    "|html|head|body|meta|link|source"
)
# An attribute needs its value, or `a<b and c>d` would be a tag.
_ATTRIBUTES = (
    r"""(?:\s++(?:[a-z_][\w:.-]*+\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]*+)"""
    r"|data-[\w-]++|alt|controls|open|nowrap|hidden|download|allowfullscreen|autoplay|loop|muted|checked|disabled"
    r"|itemscope)){0,64}+\s*+/?>"
)
_FLAGS = re.IGNORECASE | re.ASCII
_IS_HTML = re.compile(
    rf"<(?:/(?:{_TAGS}|script|style|iframe|video|audio)>|(?:br|hr|img(?=\s)){_ATTRIBUTES})", _FLAGS
)
# A lone bare tag, as in `<div>怎么居中？`, is what the post is about. Only <p> needs no end.
_OPENS_BLOCK = re.compile(
    rf"\s*<(?!\w\w+>[^<]*+$)(?:!doctype|html|p|div|[uo]l|h[1-6]){_ATTRIBUTES}", _FLAGS
)
_OTHER_BRACKET = re.compile(rf"<(?!/?(?:{_TAGS}){_ATTRIBUTES})", _FLAGS)
_ANY_TAG = re.compile(r"<(/?)([a-z][\w:-]*+)(?=[\s/>])", _FLAGS)
_EMPTY_TAG = re.compile(
    rf"<(?:[a-z][\w:-]*+(?=\s\w|\s?/){_ATTRIBUTES}(?<=[\"'/]>)|!doctype)", _FLAGS
)
# After an unusual name: nothing, or attributes of which at least one has a value.
_TAG_END = re.compile(rf"(?:(?:\s+[a-z-]++){{0,8}}(?=\s+[\w:-]+=))?{_ATTRIBUTES}", _FLAGS)
_BLOCK_START = re.compile(rf"<(?=/?(?:{_BLOCKS})[\s/>])", _FLAGS)
_FORMATTING_TAG = re.compile(rf"</?(?:{_FORMATTING}){_ATTRIBUTES}", _FLAGS)
# Tags that are never closed, or whose end is implied by the next one.
_FLAT = re.compile("p|br|li|tr|td|th|dt|dd|hr|img|col|wbr|meta|link|source|input")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,31});", _FLAGS)
_MAY_OMIT = re.compile("<(?:pre|blockq|aside|script|style|head|title|img|div [^<>]*quote)", _FLAGS)
# Code, quotes of other posts, link previews and image captions are not the author's prose.
_OMITTED = (
    "pre, blockquote, aside.quote, aside.onebox, div.quote, .lightbox .meta, script, style, title"
)
_PICTURED_TEXT = re.compile(r"\[[^\[\]]{1,8}\]|[\u2600-\u27bf\ufe0f\u200d\U0001f000-\U0001faff]+")


def html_text(text: str) -> str:
    """The text of a post that may be HTML. Plain text such as `a<b` comes back as it is."""
    is_document = _OPENS_BLOCK.match(text)
    if not is_document and not _IS_HTML.search(text):
        return _ENTITY.sub(lambda match: _entity(match[0]), text)

    from selectolax.lexbor import LexborHTMLParser

    if _OTHER_BRACKET.search(text):
        text = _escape_non_tags(text)
    if text.count("<") > MARKUP_DEPTH:
        _check_depth(text)
        # A parser reopens every unclosed <b> in each later paragraph, at quadratic cost.
        text = _FORMATTING_TAG.sub("", text)
    if is_document:
        # Line ends in a fragment were typed by the author; in a document they only wrap the source.
        text = text.replace("\n", " ").replace("\r", "")
    tree = LexborHTMLParser(_BLOCK_START.sub("\n<", text))
    if _MAY_OMIT.search(text):
        # Innermost first, so that no node is used after its parent is gone.
        for node in reversed(tree.css(_OMITTED)):
            node.replace_with("\n")
        for image in tree.css("img[alt]"):
            alt = image.attributes["alt"] or ""
            if _PICTURED_TEXT.fullmatch(alt) or "emoji" in (image.attributes.get("class") or ""):
                image.replace_with(alt)
    return tidy_lines(tree.text())


def tidy_lines(text: str) -> str:
    """Without blank lines, no-break spaces, or space around a line."""
    return "\n".join(filter(None, map(str.strip, text.replace("\xa0", " ").split("\n"))))


@lru_cache(maxsize=4096)
def _entity(name: str) -> str:
    import html.entities

    return html.unescape(name) if name[1] == "#" or name[1:] in html.entities.html5 else name


def _escape_non_tags(text: str) -> str:
    """Protect `vector<int>`: an unusual name is a tag only if it is closed or has attributes."""
    closed = {name.lower() for slash, name in _ANY_TAG.findall(text) if slash}
    last_comment_end = text.rfind("-->")

    def escape(match: re.Match[str]) -> str:
        start = match.start()
        tag = _ANY_TAG.match(text, start)
        is_markup = (
            (tag and tag[2].lower() in closed and _TAG_END.match(text, tag.end()))
            or _EMPTY_TAG.match(text, start)
            or (text.startswith("<!--", start) and start < last_comment_end)
        )
        return "<" if is_markup else "&lt;"

    return _OTHER_BRACKET.sub(escape, text)


def _check_depth(text: str) -> None:
    opened: list[str] = []
    for slash, name in _ANY_TAG.findall(text.lower()):
        if slash:
            if opened and opened[-1] == name:
                opened.pop()
        elif not _FLAT.fullmatch(name):
            opened.append(name)
            if len(opened) > MARKUP_DEPTH:
                raise InputError(
                    f"the HTML nests deeper than the limit of {MARKUP_DEPTH} levels; simplify it."
                )
