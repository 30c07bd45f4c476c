"""Systemic functional networks, their lexicons, and the units that they find in a text."""

from subjx.english.systemic.lexicon import Lexicon, bundled_lexicon
from subjx.english.systemic.units import Unit, find_units

__all__ = ["Lexicon", "Unit", "bundled_lexicon", "find_units"]
