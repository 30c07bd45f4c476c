"""The integer keys of weighted entries: building them, naming them and storing them.

A key packs the number of a template with the one or two values that it read. Those numbers follow
the order of tables in the source, so a file stores the tables' names beside its keys, and the keys
are renumbered by name when it is loaded. Any table may therefore grow or be reordered.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from subjx.chinese.arrays import Ints
from subjx.chinese.codec import Numbering, places
from subjx.chinese.context import ROLES, ROLES_IN_MOODS, roles_in
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import LEANINGS
from subjx.chinese.vocabulary.readings import READINGS, Reading
from subjx.chinese.words import TAGS
from subjx.files.archive import Arrays

TEMPLATE_SHIFT, BEFORE_SHIFT = 56, 24
"""A key is `template << TEMPLATE_SHIFT | before << BEFORE_SHIFT | own`."""
assert len(ROLES) <= TEMPLATE_SHIFT, "an outline needs a bit for each role"

_NUMBERINGS = {
    column.READING: READINGS,
    column.BARE_READING: READINGS,
    column.ROLE_IN_MOOD: ROLES_IN_MOODS,
    column.TAG: Numbering(TAGS),
    column.LEANING: LEANINGS,
}
"""The columns whose values stand for names. Those of the others are stored as they are."""

StoredNames = Mapping[str, Sequence[Sequence[str]]]


class Template(NamedTuple):
    """A kind of entry: one column of a word, alone or after a column of an earlier word."""

    name: str
    own: int
    before: int = column.NOTHING


def split_keys(keys: Any) -> tuple[Any, Any, Any]:
    """The template, `before` and `own` of a key, or of each in an array."""
    template, value = divmod(keys, 1 << TEMPLATE_SHIFT)
    return template, *divmod(value, 1 << BEFORE_SHIFT)


def current_names() -> StoredNames:
    """The tables to store beside keys."""
    return {column.NAMES[source]: names.tables for source, names in _NUMBERINGS.items()}


class KeyedWeights(NamedTuple):
    """A table of entries, with all that is needed to say what each key means."""

    templates: Sequence[Template]
    words: Sequence[str]
    """What the numbers in a column of words stand for, from 1."""
    keys: Ints
    """In rising order."""
    arrays: Arrays
    """Each has a row for each key."""
    content: Mapping[str, Any]
    """Anything else that JSON can hold."""

    def under(self, templates: Sequence[Template]) -> "KeyedWeights":
        """The same entries, keyed by the order of `templates`, which must name all of its own."""
        numbers = places([each.name for each in self.templates], [each.name for each in templates])
        old, values = np.divmod(self.keys, 1 << TEMPLATE_SHIFT)
        moved = self._with_keys(numbers.take(old) << TEMPLATE_SHIFT | values)
        return moved._replace(templates=templates)

    def stored(self, part: str) -> tuple[dict[str, Any], Arrays]:
        """Its content, and its arrays under names that begin with `part`."""
        templates = [
            (name, column.NAMES[own], column.NAMES[before]) for name, own, before in self.templates
        ]
        # The steps between sorted keys compress far better than the keys.
        arrays = {"key_steps": np.diff(self.keys, prepend=0), **self.arrays}
        return (
            {"templates": templates, "words": self.words, "content": self.content},
            {f"{part}.{name}": array for name, array in arrays.items()},
        )

    @classmethod
    def restored(
        cls, part: str, content: Mapping[str, Any], arrays: Arrays, names: StoredNames
    ) -> "KeyedWeights":
        """The reverse of `stored`. `names` is what `current_names` gave at the time."""
        found = {
            name.removeprefix(f"{part}."): array
            for name, array in arrays.items()
            if name.startswith(f"{part}.")
        }
        steps = found.pop("key_steps")
        keys = steps.cumsum(dtype=np.int64)
        if (steps[1:] <= 0).any() or any(
            len(array) != len(keys) or not np.isfinite(array).all() for array in found.values()
        ):
            raise ValueError("the keys and their weights do not fit together")
        templates = [
            Template(name, *places(columns, column.NAMES).tolist())
            for name, *columns in content["templates"]
        ]
        pieces = np.split(keys, keys.searchsorted(np.arange(1, len(templates)) << TEMPLATE_SHIFT))
        recoded = [_recode(*pair, names) for pair in zip(pieces, templates, strict=True)]
        table = cls(templates, content["words"], keys, found, content["content"])
        return table._with_keys(np.concatenate(recoded))

    def _with_keys(self, keys: Ints) -> "KeyedWeights":
        if np.array_equal(keys, self.keys):
            return self
        order = keys.argsort(kind="stable")
        arrays = {name: array.take(order, axis=0) for name, array in self.arrays.items()}
        return self._replace(keys=keys.take(order), arrays=arrays)


def _recode(keys: Ints, template: Template, names: StoredNames) -> Ints:
    """One template's stored keys, with today's numbers for their values."""
    number, before, own = split_keys(keys)
    if template.own == column.OUTLINE:
        _moods, roles = names[column.NAMES[column.ROLE_IN_MOOD]]
        held = keys[:, None] % (1 << TEMPLATE_SHIFT) >> np.arange(len(roles) - 1) & 1
        return number << TEMPLATE_SHIFT | held @ (1 << places(roles[1:], ROLES) >> 1)

    def recoded(values: Ints, source: int) -> Ints:
        if source not in _NUMBERINGS:
            return values
        denied, stored = values & column.DENIED, Numbering(*names[column.NAMES[source]])
        return _NUMBERINGS[source].recode(values - denied, stored) + denied

    before, own = recoded(before, template.before), recoded(own, template.own)
    return number << TEMPLATE_SHIFT | before << BEFORE_SHIFT | own


def name_entry(key: int, templates: Sequence[Template], words: Sequence[str]) -> tuple[str, str]:
    """The kind of an entry and its name, for people."""
    number, before, own = split_keys(int(key))
    template = templates[number]
    if template.own == column.OUTLINE:
        roles = " + ".join(roles_in(before << BEFORE_SHIFT | own))
        return "outline", f"{template.name}: {roles or 'none'}"
    name = _name_value(template.own, own, words)
    if template.before != column.NOTHING:
        return template.name, f"{_name_value(template.before, before, words)} + {name}"
    return "rule" if _is_rule(template.own, own) else template.name, name


def _is_rule(source: int, value: int) -> bool:
    """Whether composition has changed a word's class, or put its role in a mood."""
    if source == column.READING:
        reading = Reading.of(value)
        return bool(reading.target) or reading.rule not in ("", "modifier")
    mood, role = ROLES_IN_MOODS.names(value if source == column.ROLE_IN_MOOD else 0)
    return mood != "statement" and bool(role)


def _name_value(source: int, value: int, words: Sequence[str]) -> str:
    if value & column.DENIED:
        return f"negated {_name_value(source, value - column.DENIED, words)}"
    match source:
        case column.WORD | column.REMARK_WORD:
            return words[value - 1].replace("\n", "$") if value else "?"
        case column.TAG:
            return TAGS[value] or "?"
        case column.READING | column.BARE_READING:
            return str(Reading.of(value))
        case column.ROLE_IN_MOOD:
            mood, role = ROLES_IN_MOODS.names(value)
            return (role or "word") if mood == "statement" else f"{mood}: {role or 'word'}"
        case column.LEANING:
            return ", ".join(filter(None, LEANINGS.names(value))) or "?"
    return chr(value) if value else "?"
