"""Sentence splitting for text as students type it."""

import re

from subjx.chinese.characters import EMOJI, EMOTE_CODE, URL

_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
_STOPS = "。｡！？!?…‼⁉⁇⁈"
_CLOSERS = "”’」』）)】》〉"
_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "Prof", "vs", "etc", "Fig", "Eq", "No", "al", "St")
_AFTER_ABBREVIATION = "|".join(rf"(?<=\b{word})" for word in _ABBREVIATIONS)

# Where the text after a stop shows that the sentence goes on: 他问“懂了吗？”的时候
_GOES_ON = rf"""
    [{_STOPS}.]++ (?: [{_CLOSERS}]++ (?: 的(?!确) | 这(?:句|种|样|类) | 之类 | [等和与或] )
                    | [{_CLOSERS}]*+ [，,、；;：:] )
  | …++ 等
"""
_PLAIN_DOT = rf"""
    \. (?= [A-Za-z0-9_/\\] ) (?<! \.\.)                       # 3.14, v1.2, main.py
  | (?<= \d ) \. (?= \w )                                     # 1.安装
  | (?: (?<= \b [\d一二三四五六七八九十] ) | (?<= \b \d\d ) ) \. (?! \.\. )     # 12. a list number
  | (?<= \b [A-Za-z] ) \. (?! \.\. )                           # A. an option, e.g.
  | (?: {_AFTER_ABBREVIATION} ) \.
  | (?<= [\x21-\x7e] ) \.++ (?= [\x21-\x7e] | [ ][a-z] )        # ../lab1, 1...n, approx. two
"""
_CODE_MARK = r"""
    ! (?= = ) | (?<= [(&|=<\[] ) ! | (?<= [A-Za-z0-9_)] ) [?!] (?= [a-z0-9_(] )
  | (?<= [ ] ) (?: ! (?= [a-z_(] ) | \? (?= [ ] [\x21-\x7e]{1,30} [ ] : ) )
"""
_BODY = rf"""
    [^{_STOPS}{_BREAKS}.:（(《]++
  | (?: (?<=http) | (?<=https) ) {URL} | :
  | 《 [^《》{_BREAKS}]{{1,60}}+ 》
  | [（(] [^（()）{_BREAKS}。]{{1,40}}+ [）)] (?<! [{_STOPS}][）)] (?=[ ]) ) | [（(《]
  | {_GOES_ON} | {_PLAIN_DOT} | {_CODE_MARK}
"""
# A straight quote closes the sentence when the quotes after it on the line pair up.
_UNQUOTED = rf'''[^"{_BREAKS}]{{0,300}}+'''
_CLOSING_QUOTE = rf"""" (?= (?: {_UNQUOTED} " {_UNQUOTED} " ){{0,8}}+ {_UNQUOTED} (?!") )"""
_ENDING = rf"""
    [{_STOPS}.]++
    (?: [{_STOPS}{_CLOSERS}~～] | {_CLOSING_QUOTE} | '(?!\w) | [ ]? (?: {EMOJI} | {EMOTE_CODE} ) )*+
"""
SENTENCE = re.compile(
    rf"(?=[^\s\ufeff\u200b]) [{_STOPS}.]*+ (?: \w …++ )? (?: {_BODY} )*+ (?: {_ENDING} )?",
    re.VERBOSE,
)
WHOLE_TEXT = re.compile(r"[^\s\ufeff\u200b].*|\A(?=[\s\ufeff\u200b]*+\Z)", re.DOTALL)
"""A match of either may end in white space, which is no part of the sentence."""


def sentence_spans(text: str, split: bool = True) -> list[tuple[int, int]]:
    """The start and end of each sentence. Only white space falls between them.

    Without `split` there is exactly one span, which may be empty.
    """
    matches = (SENTENCE if split else WHOLE_TEXT).finditer(text)
    return [(start := match.start(), start + len(match[0].rstrip())) for match in matches]


def split_sentences(text: str) -> list[str]:
    """Split at sentence-final marks and line breaks; a space or a comma ends nothing."""
    return [text[start:end] for start, end in sentence_spans(text)]
