"""A Word document of styled paragraphs and plain tables.

python-docx makes the package and the styles. The body is written as XML into that package, since
adding a thousand groups through its objects takes longer than judging their posts.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, BinaryIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

from subjx.formats.terminal import safe

_PAGE, _MARGIN = (Mm(210), Mm(297)), Mm(20)
_WIDTH = Mm(170).twips
_INK, _ACCENT, _QUIET = "1A1A1A", "1F4E79", "555555"
_FONTS = '<w:rFonts {} w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Microsoft YaHei"/>'
_NOT_XML = re.compile("[\ufffe\uffff]")
# Size, colour, space before and space after, in points.
_STYLES = {
    "Normal": (10, _INK, 0, 4),
    "Title": (20, _ACCENT, 0, 8),
    "Heading 1": (15, _ACCENT, 14, 4),
    "Heading 2": (12, _ACCENT, 10, 3),
    "Finding": (10, _INK, 4, 1),
    "Quote": (9.5, _QUIET, 0, 1),
    "Cell": (9, _INK, 1, 1),
    "Note": (8.5, _QUIET, 4, 2),
    "Footer": (9, _QUIET, 0, 0),
}
_CELL_MARGINS = (
    '<w:tblCellMar><w:left w:w="70" w:type="dxa"/><w:right w:w="40" w:type="dxa"/></w:tblCellMar>'
)
_RULE = '<w:{} w:val="single" w:sz="4" w:color="C8C8C8"/>'


class Bold(str):
    """Text to set in bold."""


class Document:
    def __init__(self, title: str, language: str) -> None:
        self._title, self._language = title, language
        self._body: list[str] = []

    def paragraph(
        self, *runs: str, style: str = "Normal", new_page: bool = False, keep: bool = False
    ) -> None:
        """`keep` holds it on one page with the next."""
        layout = "<w:keepNext/>" * keep + "<w:pageBreakBefore/>" * new_page
        self._body.append(_paragraph(runs, style, layout))

    def table(
        self, head: Sequence[str], rows: Iterable[Sequence[str]], shares: Sequence[float]
    ) -> None:
        """`shares` are the columns' parts of the page's width."""
        widths = [int(_WIDTH * share / sum(shares)) for share in shares]
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        self._body += [
            f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
            f"<w:tblBorders>{_RULE.format('bottom')}{_RULE.format('insideH')}</w:tblBorders>"
            f'<w:tblLayout w:type="fixed"/>{_CELL_MARGINS}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>',
            _row(list(map(Bold, head)), widths, is_head=True),
            *(_row(row, widths) for row in rows),
            "</w:tbl>",
        ]

    def save(self, file: BinaryIO) -> None:
        with ZipFile(self._empty()) as empty, ZipFile(file, "w", ZIP_DEFLATED) as full:
            for name in empty.namelist():
                content = empty.read(name)
                if name == "word/document.xml":
                    body = "".join(self._body).encode()
                    content = content.replace(b"<w:body>", b"<w:body>" + body, 1)
                full.writestr(name, content)

    def _empty(self) -> BytesIO:
        document = docx.Document()
        _set_styles(document, self._language)
        section = document.sections[0]
        section.page_width, section.page_height = _PAGE
        section.left_margin = section.right_margin = _MARGIN
        section.top_margin = section.bottom_margin = _MARGIN
        footer = section.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        page_number = (
            f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
        )
        footer._p.append(parse_xml(page_number))
        facts = document.core_properties
        facts.title, facts.author, facts.comments = _clean(self._title)[:255], "", ""
        facts.created = facts.modified = datetime.now(UTC)
        package = BytesIO()
        document.save(package)
        return package


def _clean(text: str) -> str:
    return _NOT_XML.sub("", safe(text))


def _paragraph(runs: Iterable[str], style: str, layout: str = "") -> str:
    content = "".join(
        f"<w:r>{'<w:rPr><w:b/></w:rPr>' * isinstance(run, Bold)}"
        f'<w:t xml:space="preserve">{escape(_clean(run))}</w:t></w:r>'
        for run in runs
        if run
    )
    style_id = style.replace(" ", "")
    return f'<w:p><w:pPr><w:pStyle w:val="{style_id}"/>{layout}</w:pPr>{content}</w:p>'


def _row(cells: Sequence[str], widths: Sequence[int], is_head: bool = False) -> str:
    shade = '<w:shd w:val="clear" w:color="auto" w:fill="E8EFF6"/>' * is_head
    content = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>'
        f"{_paragraph([cell], 'Cell', '<w:keepNext/>' * is_head)}</w:tc>"
        for cell, width in zip(cells, widths, strict=True)
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * is_head}</w:trPr>{content}</w:tr>"


def _set_styles(document: Any, language: str) -> None:
    styles = document.styles
    for name, (size, colour, before, after) in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.font.size, style.font.italic = Pt(size), False
        style.font.color.rgb = RGBColor.from_string(colour)
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        # An exact height, since Chinese fonts differ widely in theirs and the overview is one page.
        layout.line_spacing = Pt(size * 1.4)
        # The template's own fonts come from its theme, which names none for Chinese.
        properties = style.element.get_or_add_rPr()
        properties.replace(properties.get_or_add_rFonts(), parse_xml(_FONTS.format(nsdecls("w"))))
    styles["Quote"].paragraph_format.left_indent = Mm(6)
    for element in styles.element.iter(qn("w:lang")):
        element.set(qn("w:eastAsia"), "zh-CN")
        element.set(qn("w:val"), "en-GB" if language == "en" else "en-US")
