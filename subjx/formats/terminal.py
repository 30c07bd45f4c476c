"""Printing users' text on a terminal without letting it steer the terminal."""

import re

# C0 and C1 controls, line and paragraph separators, bidirectional controls and lone surrogates.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def safe(text: str) -> str:
    """One line that cannot steer a terminal: breaks and tabs become spaces, other controls go."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "", text)
