"""Spells out the `joint` method's integer keys for people."""

from subjx.chinese import words as column
from subjx.chinese.analysis import DENIED
from subjx.chinese.context import roles_in, stance_parts
from subjx.chinese.methods.features import BEFORE_SHIFT, KIND_SHIFT, TEMPLATES, VIEWS
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.leanings import leaning_name
from subjx.chinese.vocabulary.senses import Reading
from subjx.chinese.words import TAGS


def name_entry(key: int, knowledge: Knowledge) -> tuple[str, str]:
    """The kind of an entry, and its name."""
    number, value = divmod(int(key), 1 << KIND_SHIFT)
    if number >= len(TEMPLATES):
        view = list(VIEWS)[number - len(TEMPLATES)]
        return "outline", f"{view}: {' + '.join(roles_in(value)) or 'none'}"
    template = TEMPLATES[number]
    before, own = divmod(value, 1 << BEFORE_SHIFT)
    name = _name_value(template.own, own, knowledge)
    if template.before != column.NOTHING:
        return template.kind, f"{_name_value(template.before, before, knowledge)} + {name}"
    return "rule" if _is_rule(template.own, own) else template.kind, name


def _is_rule(source: int, value: int) -> bool:
    """Whether composition has changed a word's class, or put its role in a mood."""
    if source == column.READING:
        reading = Reading.of(value)
        return bool(reading.target) or reading.rule not in ("", "modifier")
    mood, role = stance_parts(value) if source == column.STANCE else ("statement", "")
    return mood != "statement" and bool(role)


def _name_value(source: int, value: int, knowledge: Knowledge) -> str:
    if value & DENIED:
        return f"negated {_name_value(source, value - DENIED, knowledge)}"
    match source:
        case column.WORD:
            return knowledge.words[value - 1].replace("\n", "$") if value else "?"
        case column.TAG:
            return TAGS[value] or "?"
        case column.READING:
            return str(Reading.of(value))
        case column.STANCE:
            mood, role = stance_parts(value)
            return (role or "word") if mood == "statement" else f"{mood}: {role or 'word'}"
        case column.LEANING:
            return leaning_name(value // 2) + ", in the lexicon" * (value % 2)
    return chr(value) if value else "?"
