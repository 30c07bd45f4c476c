"""The remarks' weights as floats, while they are being fitted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subjx.chinese.arrays import Bools, Floats, Ints
from subjx.chinese.keys import KeyedWeights
from subjx.chinese.remarks.clauses import TEMPLATES
from subjx.chinese.remarks.corrected import Correction
from subjx.chinese.remarks.headings import ASKS
from subjx.chinese.remarks.scoring import FOR_NEEDS, KIND_COLUMNS, PLACES_IN_ANSWER
from subjx.chinese.remarks.spans import SPAN_COLUMNS
from subjx.chinese.remarks.themes import bundled_themes
from subjx.chinese.remarks.urgency import CLUES
from subjx.results import NEEDS, REMARK_KINDS

_KINDS = len(REMARK_KINDS)
_LARGEST = 127
_FINEST_UNIT = 1 / 64
_NEW_THEME_BIAS = -3.0
# These were chosen on sources that were held out of training.
_UNFITTED = {
    "remark cuts": [[0.4, 0.15, 0.25], [0.35, 0.15, 0.25], [0.35, 0.15, 0.25]],
    "need cuts": [0.28, 0.33, 0.28],
    "heading's theme": 4.0,
}


@dataclass
class Tables:
    words: list[str]
    themes: list[str]
    keys: Ints
    rows: dict[str, Floats]
    """`kinds`, `themes`, `headings` and `spans`, each with a row for each key."""
    uses: Floats
    """How often the training text held each entry. Adapting moves common entries least."""
    unkeyed: dict[str, Floats]
    corrections: dict[str, Correction]

    @classmethod
    def empty(cls) -> "Tables":
        themes = list(bundled_themes())
        widths = {
            "kinds": KIND_COLUMNS,
            "themes": len(themes),
            "headings": len(ASKS) * _KINDS,
            "spans": SPAN_COLUMNS,
        }
        unkeyed = {
            "kind bias": np.zeros(_KINDS),
            "theme bias": np.zeros(len(themes)),
            "need bias": np.zeros(len(NEEDS)),
            "heading bias": np.zeros((len(ASKS), len(PLACES_IN_ANSWER), _KINDS)),
            "span clues": np.zeros((2, 3)),
            "urgency clues": np.zeros(len(CLUES)),
            **{name: np.array(value) for name, value in _UNFITTED.items()},
        }
        rows = {name: np.zeros((0, width)) for name, width in widths.items()}
        return cls([], themes, np.zeros(0, np.int64), rows, np.zeros(0), unkeyed, {})

    @classmethod
    def of(cls, weights: KeyedWeights) -> "Tables":
        weights = weights.under(TEMPLATES)
        content = weights.content
        return cls(
            list(weights.words),
            list(content["themes"]),
            weights.keys,
            {
                name: weights.arrays[name] * np.array(unit)
                for name, unit in content["units"].items()
            },
            np.exp2(weights.arrays["log uses"].astype(float)) - 1,
            {name: np.array(value, float) for name, value in content["unkeyed"].items()},
            dict(content["corrections"]),
        )

    def stored(self) -> KeyedWeights:
        """Each weight becomes a byte, in a unit that suits its column."""
        largest = {name: np.abs(rows).max(axis=0, initial=0) for name, rows in self.rows.items()}
        # Storing again keeps the unit, and so every weight that did not move.
        units = {
            name: np.ceil(np.maximum(each / _LARGEST / _FINEST_UNIT - 1e-9, 1)) * _FINEST_UNIT
            for name, each in largest.items()
        }
        arrays = {
            name: np.rint(rows / units[name]).astype(np.int8) for name, rows in self.rows.items()
        }
        arrays["log uses"] = np.rint(np.log2(self.uses + 1)).astype(np.int8)
        content = {
            "themes": self.themes,
            "corrections": self.corrections,
            "units": {name: unit.tolist() for name, unit in units.items()},
            "unkeyed": {
                name: (value.round(4) + 0.0).tolist() for name, value in self.unkeyed.items()
            },
        }
        return KeyedWeights(TEMPLATES, self.words, self.keys, arrays, content)

    def add_keys(self, keys: Ints) -> None:
        merged = np.union1d(self.keys, keys)
        old = merged.searchsorted(self.keys)

        def widened(values: Floats) -> Floats:
            wider = np.zeros((len(merged), *values.shape[1:]))
            wider[old] = values
            return wider

        self.rows = {name: widened(rows) for name, rows in self.rows.items()}
        self.keys, self.uses = merged, widened(self.uses)

    def add_themes(self, themes: Sequence[str]) -> None:
        new = [theme for theme in dict.fromkeys(themes) if theme not in self.themes]
        self.themes += new
        self.rows["themes"] = np.pad(self.rows["themes"], ((0, 0), (0, len(new))))
        self.unkeyed["theme bias"] = np.append(
            self.unkeyed["theme bias"], [_NEW_THEME_BIAS] * len(new)
        )

    def forget(self, *, remarks: bool, needs: bool) -> None:
        """Set weights to zero, so that they are learned from nothing."""
        kinds, unkeyed = self.rows["kinds"], self.unkeyed
        if remarks:
            kinds[:, : FOR_NEEDS.start] = self.rows["themes"][:] = self.rows["spans"][:] = 0
            unkeyed["kind bias"][:] = unkeyed["theme bias"][:] = unkeyed["span clues"][:] = 0
        if needs:
            kinds[:, FOR_NEEDS] = unkeyed["need bias"][:] = 0
        if remarks or needs:
            self.uses[:] = 0

    def keep(self, kept: Bools) -> None:
        self.rows = {name: rows[kept] for name, rows in self.rows.items()}
        self.keys, self.uses = self.keys[kept], self.uses[kept]
