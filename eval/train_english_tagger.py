"""Train the bundled English tagger on UD English EWT.

python -m eval.train_english_tagger DATA [-o MODEL]
"""

import argparse
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pycrfsuite
from numpy.typing import NDArray

from eval.treebanks import read_treebank, score
from subjx.english.document import Document, Pairs
from subjx.english.tagging.crf import BUNDLED, Crf, value_rows
from subjx.english.tagging.features import (
    ATTRIBUTES,
    CLASS_LETTERS,
    EDGE,
    PAIRS,
    REACH,
    WINDOW,
    WORD,
    attributes,
)
from subjx.english.tags import TAG_INDEX, UPOS
from subjx.files.bundled import LEXICONS, read_tsv

CREDIT = (
    "Trained on the Universal Dependencies English Web Treebank (Silveira et al. 2014), "
    "whose annotations are under CC BY-SA 4.0. This model is offered under the same terms."
)
WORD_CLASSES = LEXICONS / "en" / "word-classes.tsv"
SETTINGS = {"c1": 0.15, "c2": 0.3, "max_iterations": 100, "feature.possible_transitions": True}
FOLDS = 10
LOWER_CASE_SHARE = 0.1
WEIGHT_SCALE = 64
NAME_SHARE = 0.85
ADDRESS = re.compile(r"\w@|@\w|://|\w\w\.[a-z]{2}")


def read_word_classes() -> dict[str, list[str]]:
    return {row["word"]: row["classes"].split() for row in read_tsv(WORD_CLASSES)}


def build_lexicon(sentences: Sequence[Pairs], listed: Mapping[str, list[str]]) -> dict[str, str]:
    """Each word's classes, a letter for each: the commonest, then the others in order.

    The treebank's names and addresses are left out, since many are private people's.
    """
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, tags in listed.items():
        counts[word].update(tags)
    ordinary = set()
    for (written, tag), count in Counter(pair for pairs in sentences for pair in pairs).items():
        word = attributes(written, {})[WORD]
        counts[word][tag] += count
        # A noun that only ever has a capital may be a name that was tagged wrongly.
        if not ADDRESS.search(word) and not (tag in ("NOUN", "PROPN") and written[0].isupper()):
            ordinary.add(word)
    lexicon = {}
    for word, tally in sorted(counts.items()):
        is_name = tally["PROPN"] + tally["X"] > NAME_SHARE * tally.total()
        if word not in listed and (is_name or word not in ordinary):
            continue
        usual = [
            tag
            for tag, count in tally.most_common()
            if count >= 0.05 * tally.total() or tag in listed.get(word, ())
        ]
        first, *others = (CLASS_LETTERS[tag] for tag in usual)
        lexicon[word] = first + "".join(sorted(others))
    return lexicon


def feature_names(
    words: Sequence[str], lexicon: Mapping[str, str], withheld: Container[str] = ()
) -> Iterator[list[str]]:
    """Each word's features for CRFsuite, spelled so that `convert` can read them back.

    No feature spells out a word of `withheld`, even as a long prefix or suffix.
    """
    edges = [EDGE] * REACH
    values = [
        {
            attribute: f"{attribute}|{_hex(value)}"
            for attribute, value in enumerate(attributes(word, lexicon))
            if value not in withheld or (attribute != WORD and len(value) < 4)
        }
        for word in (*edges, *words, *edges)
    ]
    for place in range(REACH, REACH + len(words)):
        yield [
            f"window|{slot}|{value}"
            for slot, (distance, read) in enumerate(WINDOW.items())
            for attribute in read
            if (value := values[place + distance].get(attribute))
        ] + [
            f"pair|{side}|{first}|{second}"
            for side in (0, 1)
            for left, right in PAIRS
            if (first := values[place - side].get(left))
            and (second := values[place - side + 1].get(right))
        ]


def _hex(value: str) -> str:
    return value.encode().hex()  # CRFsuite's dump of its weights is text, and has no escapes


def train(documents: Sequence[Document], listed: Mapping[str, list[str]]) -> Crf:
    trainer = pycrfsuite.Trainer(params=SETTINGS, verbose=False)
    folds = [
        [sentence for document in documents[fold::FOLDS] for sentence in document.sentences()]
        for fold in range(FOLDS)
    ]
    full_lexicon = build_lexicon([sentence for fold in folds for sentence in fold], listed)
    seen = {attributes(word, {})[WORD] for document in documents for word in document.words}
    names = seen - full_lexicon.keys()
    chance = random.Random(0)
    for fold in folds:
        # A lexicon made from the other documents knows as little of these as it will of new text.
        others = [sentence for other in folds if other is not fold for sentence in other]
        lexicon = build_lexicon(others, listed)
        for sentence in fold:
            words, tags = zip(*sentence, strict=True)
            trainer.append(list(feature_names(words, lexicon, names)), tags)
            if chance.random() < LOWER_CASE_SHARE:
                lowered = [word.lower() for word in words]
                trainer.append(list(feature_names(lowered, lexicon, names)), tags)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/crf")
        tagger = pycrfsuite.Tagger()
        tagger.open(f"{folder}/crf")
        dump = tagger.info()
    return convert(dump.state_features, dump.transitions, full_lexicon)


def convert(
    states: Mapping[tuple[str, str], float],
    transitions: Mapping[tuple[str, str], float],
    lexicon: dict[str, str],
) -> Crf:
    """CRFsuite's weights as the whole-number arrays that `Crf` decodes with."""
    entries = []
    seen: list[set[str]] = [set() for _ in ATTRIBUTES]
    for (name, tag), weight in states.items():
        if rounded := round(weight * WEIGHT_SCALE):
            kind, slot, *parts = name.split("|")
            read = [
                (int(attribute), bytes.fromhex(value).decode())
                for attribute, value in zip(parts[::2], parts[1::2], strict=True)
            ]
            for attribute, value in read:
                seen[attribute].add(value)
            entries.append((kind, int(slot), read, TAG_INDEX[tag], rounded))
    values = [sorted(names) for names in seen]
    rows = value_rows(values)
    row_count = sum(map(len, values)) + 1

    window = np.zeros((len(WINDOW), row_count, len(UPOS)), np.int16)
    pairs: defaultdict[int, NDArray[np.int16]] = defaultdict(
        lambda: np.zeros((2, len(UPOS)), np.int16)
    )
    pairs[row_count**2] = np.zeros((2, len(UPOS)), np.int16)
    for kind, place, read, column, rounded in entries:
        found = [rows[attribute][value] for attribute, value in read]
        if kind == "window":
            window[place, found[0], column] = rounded
        else:
            pairs[found[0] * row_count + found[1]][place, column] = rounded
    keys = sorted(pairs)
    steps = [[transitions.get((before, after), 0) for after in UPOS] for before in UPOS]
    arrays = {
        "window": window,
        "pair_keys": np.array(keys, np.int64),
        "pair_weights": np.stack([pairs[key] for key in keys], axis=1),
        "transitions": np.round(np.array(steps) * WEIGHT_SCALE).astype(np.int16),
    }
    return Crf(lexicon, values, arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder, which holds en/")
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    arguments = parser.parse_args()
    folder = arguments.data / "en"
    crf = train(read_treebank(folder / "en_ewt-ud-train.conllu.gz"), read_word_classes())
    crf.save(arguments.output, CREDIT)
    for part in ("dev", "test"):
        accuracy, f1 = score(crf, read_treebank(folder / f"en_ewt-ud-{part}.conllu.gz"))
        print(f"EWT {part}: accuracy {accuracy:.4f}, adjective F1 {f1:.4f}")


if __name__ == "__main__":
    main()
