"""Reducing HTML to the text that the author wrote, and leaving plain text alone."""

import re
from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING

from subjx.errors import InputError
from subjx.formats.limits import MARKUP_DEPTH
from subjx.formats.markup.blocks import Blocks, Marked, tidy_lines
from subjx.formats.markup.emoji import named_emoji

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_BLOCKS = (
    "p|br|div|li|ul|ol|tr|td|th|table|h[1-6]|pre|blockquote|hr|aside|dl|dt|dd|section|article"
    "|header|footer|figure|figcaption|details|summary|center|caption"
)
_FORMATTING = "a|b|i|u|em|strong|font|code|tt|big|small|nobr"
_TAGS = (
    f"{_BLOCKS}|span|{_FORMATTING}|img|sub|sup|s|strike|del|ins|mark|tbody|thead|tfoot|colgroup|col|wbr"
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
_KNOWN_TAG = re.compile(
    rf"<(/?)({_TAGS}|script|style|title|form|input|button){_ATTRIBUTES}", _FLAGS
)
_WRAPPED = re.compile(
    rf"\s*<(?:!doctype|html|{_BLOCKS}|span){_ATTRIBUTES}.*(?:</\w++>|<br ?/?>)\s*\Z",
    _FLAGS | re.DOTALL,
)
# What editors and exporters write and people rarely type.
_GENERATED = re.compile(
    r"&#x?[0-9a-f]{2,6};|[，。！？.!?]<br|<br ?/?>\s*<br|</p>\s*<p"
    r"|^\s*<(?:blockquote|pre)>.*</|</(?:p|div)>\s*$"
    r"""|<(?:a|img)\s[^<>]*(?:href|src)=["']?(?:https?:)?//|<img\s[^<>]*alt=["']?[\[:]""",
    _FLAGS,
)
_MENTION = re.compile(
    r"[用写加个的是和与或把][了成上]? ?[<&]"
    r"|[>;] ?(?:[和与或是会能没不吗里]|还是|怎么|[,，]? ?为什么)"
    r"|标签|標籤|元素|属性|浏览器|瀏覽器|网页|網頁|代码|显示|顯示|效果|报错|区别|为什么|為什麼"
    r"|转义|实体|\b(?:html|css|tags?)\b",
    _FLAGS,
)

# Most posts are no more than this, and need no parser.
_ONE_PARAGRAPH = re.compile(r"<p>([^<&\r\n\0\xa0]*+)</p>\s*")
_ONLY_PARAGRAPHS = re.compile(
    r"(?:<p>(?:[^<&\r\0]++|<br ?/?>|&(?:#x[0-9a-f]{4}|#[3-9]\d|amp|[lg]t|quot|nbsp);)*+</p>\n*+)++"
)
_BARE_TAG = re.compile(r"<[^>]*+>")
_HAS_BLOCKS = re.compile(
    r"<(?:pre|blockq|aside|script|style|head|title|img|del|strike|s[ >]|video|audio"
    r"|div [^<>]*(?:quote|poll))|line-through",
    _FLAGS,
)
_UNSEEN_TAGS = ("script", "style", "title", "video", "audio")
_UNSEEN_CLASSES = {"meta", "poll-info"}
_STRUCK_TAGS = ("del", "s", "strike", "span")
# Quotes of other posts, link previews, polls and image captions are not the author's prose.
_NOT_PROSE = (
    ":is(pre, blockquote, aside.quote, aside.onebox, div.quote, div.poll, img[alt], del, s, strike,"
    f" span[style*=line-through], .lightbox .meta, .poll-info, {', '.join(_UNSEEN_TAGS)})"
    ":not(pre pre)"
)
_PREFORMATTED = re.compile(r"(<pre[\s>].*?(?:</pre>|\Z))", _FLAGS | re.DOTALL)
# 2<sup>10</sup> and 101<sub>2</sub> must not become one number.
_POWER = re.compile(r"(?<=[\w)])<sup>(?!st<|nd<|rd<|th<)(?=[\w(+-])", _FLAGS)
_BASE = re.compile(r"(?<=\d)<sub>(?=\d)", _FLAGS)
_PICTURED_TEXT = re.compile(r"\[[^\[\]]{1,8}\]|[\u2600-\u27bf\ufe0f\u200d\U0001f000-\U0001faff]+")


def html_evidence(text: str) -> int:
    """Above 0 if an editor seems to have written a cell's tags, below 0 if its author did."""
    tags = _KNOWN_TAG.findall(text)
    if not tags and not _ENTITY.search(text):
        return 0
    if _WRAPPED.match(text):
        return 2
    names = Counter((slash, name.lower()) for slash, name in tags)
    if any(
        name in ("script", "style") or (names["", name] != names["/", name])
        for _, name in names
        if not _FLAT.fullmatch(name)
    ):
        return -2
    if _GENERATED.search(text):
        return 2
    is_inline = all(name == "br" or not _BLOCK_START.match(f"<{name}>") for _, name in names)
    return 1 if is_inline and not _MENTION.search(text) else -2


def html_text(text: str, keep: bool = False) -> Marked:
    """The text of a post in a column of HTML. Plain text such as `a<b` comes back as it is.

    `keep` leaves its code and quotes in place.
    """
    if paragraph := _ONE_PARAGRAPH.fullmatch(text):
        return Marked(paragraph[1].strip())
    if _ONLY_PARAGRAPHS.fullmatch(text):
        return Marked(tidy_lines(decode_entities(_BARE_TAG.sub("\n", text.replace("\n", " ")))))
    is_document = _OPENS_BLOCK.match(text)
    if not is_document and not _IS_HTML.search(text):
        return Marked(decode_entities(text))

    from selectolax.lexbor import LexborHTMLParser

    if _OTHER_BRACKET.search(text):
        text = _escape_non_tags(text)
    if text.count("<") > MARKUP_DEPTH:
        _check_depth(text)
        # A parser reopens every unclosed <b> in each later paragraph, at quadratic cost.
        text = _FORMATTING_TAG.sub("", text)
    if is_document and ("\n" in text or "\r" in text) and text.rstrip().endswith(">"):
        # Line ends in a fragment were typed by the author; in a document they only wrap the source.
        parts = _PREFORMATTED.split(text.replace("\r", ""))
        parts[::2] = (part.replace("\n", " ") for part in parts[::2])
        text = "".join(parts)
    if "<su" in text:
        text = _BASE.sub("_<sub>", _POWER.sub("^<sup>", text))
    tree = LexborHTMLParser(_BLOCK_START.sub("\n<", text))
    if _HAS_BLOCKS.search(text):
        return _text_with_blocks(tree, keep)
    return Marked(tidy_lines(tree.text()))


def _text_with_blocks(tree: "LexborHTMLParser", keep: bool) -> Marked:
    blocks = Blocks(keep)
    # One search for all, innermost first, so that no node is used after its parent is gone.
    for node in reversed(tree.css(_NOT_PROSE)):
        classes = node.attributes.get("class") or ""
        if node.tag in _UNSEEN_TAGS or not _UNSEEN_CLASSES.isdisjoint(classes.split()):
            node.replace_with("\n")
        elif node.tag == "img":
            node.replace_with(_pictured(node.attributes["alt"] or "", classes))
        elif node.tag == "pre":
            node.replace_with(blocks.code(node.text()))
        else:
            mark = blocks.struck if node.tag in _STRUCK_TAGS else blocks.quote
            node.replace_with(mark(node.text()))
    return blocks.finish(tree.text())


def _pictured(alt: str, kind: str) -> str:
    """The emoji that an image shows, if any."""
    if _PICTURED_TEXT.fullmatch(alt):
        return alt
    if "emoticon" in kind:
        return f"[{alt}]"
    return named_emoji(alt) if "emoji" in kind else ""


def decode_entities(text: str) -> str:
    """Only whole entities: `&copy=2` in an address is not one."""
    return _ENTITY.sub(lambda match: _entity(match[0]), text)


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
