"""The remarks and needs that a model keeps for single sentences, whatever its weights say."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Floats, Ints
from subjx.chinese.privacy import sentence_digests
from subjx.chinese.remarks.choosing import Chosen
from subjx.chinese.remarks.clauses import Clauses
from subjx.chinese.remarks.headings import ASKS, Section
from subjx.chinese.remarks.scoring import heading_numbers
from subjx.results import NEEDS, REMARK_KINDS

Correction = Mapping[str, Any]
"""`needs`, a list of names; `remarks`, a list of [clause in the sentence, kind, theme]; or both."""


def sentence_keys(analysis: Analysis, clauses: Clauses, sections: Sequence[Section]) -> list[str]:
    """Each sentence's digest, which gives none of its text away, and what its heading asks for."""
    asks, _ = heading_numbers(clauses, sections, ())
    pairs = zip(sentence_digests(analysis).tolist(), asks[clauses.firsts].tolist(), strict=True)
    return [f"{digest} {ASKS[asked]}" if asked >= 0 else str(digest) for digest, asked in pairs]


def corrections_for(keys: Sequence[str], stored: Mapping[str, Correction]) -> dict[int, Correction]:
    """By sentence. One that was made under no heading holds under any."""
    found = (stored.get(key) or stored.get(key.partition(" ")[0]) for key in keys)
    return {sentence: correction for sentence, correction in enumerate(found) if correction}


def correct_needs(chances: Floats, corrections: Mapping[int, Correction]) -> None:
    for sentence, correction in corrections.items():
        if "needs" in correction:
            chances[sentence] = [need in correction["needs"] for need in NEEDS]


def correct_remarks(
    chosen: Chosen,
    corrections: Mapping[int, Correction],
    clauses: Clauses,
    learned_themes: Sequence[str],
    number_of: Ints,
) -> Chosen:
    """`number_of` has the number of the user's theme for each learned one."""
    given = {
        sentence: each["remarks"] for sentence, each in corrections.items() if "remarks" in each
    }
    lasts = np.append(clauses.firsts[1:], len(clauses.starts)) - 1
    added = {
        (sentence, REMARK_KINDS.index(kind), number_of[learned_themes.index(theme)]): min(
            clauses.firsts[sentence] + clause, lasts[sentence]
        )
        for sentence, remarks in given.items()
        for clause, kind, theme in remarks
    }
    rows = np.array([(clause, *key[1:], 1) for key, clause in added.items()], np.int64)
    kept = ~np.isin(clauses.sentence_of[chosen.clause], list(given))
    merged = [
        np.append(old[kept], new) for old, new in zip(chosen, rows.reshape(-1, 4).T, strict=True)
    ]
    order = merged[0].argsort(kind="stable")
    return Chosen._make(values[order] for values in merged)
