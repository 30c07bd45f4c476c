"""What `cv`, `compare` and `train` share: a labelled corpus and how to learn from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import (
    group_option,
    label_option,
    stacked,
)
from subjx.cli.options.output import Command
from subjx.cli.options.reading import notify
from subjx.cli.progress import progress
from subjx.cli.style.options import (
    features_option,
    lexicon_options,
    most_frequent_option,
    per_token_option,
)
from subjx.english.labelled import Labelled
from subjx.english.style.examples import Examples
from subjx.english.style.feature_sets import DEFAULT_FEATURES, FeatureSets
from subjx.english.style.settings import CLASSIFIERS, Learning

folds_option = click.option(
    "--cv",
    "--folds",
    "folds",
    type=click.IntRange(min=2),
    default=10,
    show_default=True,
    metavar="N",
    help="Cross-validate in N folds.",
)
one_features_option = features_option(f"{DEFAULT_FEATURES}; for Delta, bow")


@dataclass(frozen=True)
class Task:
    corpus: Corpus
    label: str | None
    group: str | None
    per_token: bool
    excerpt_words: int | None
    learning: Learning

    def sets(self, features: str | None) -> FeatureSets:
        spec = self.learning.default_features if features is None else features
        return FeatureSets(spec, self.corpus.lexicon(), self.per_token)

    def texts(self) -> Iterator[Labelled]:
        return self.corpus.labelled(self.label, self.group)

    def examples(self, sets: FeatureSets, texts: Iterable[Labelled] | None = None) -> Examples:
        return Examples.of(self.texts() if texts is None else texts, sets, self.excerpt_words)

    def validate(self, examples: Examples, folds: int) -> dict[str, Any]:
        from subjx.english.style.validation import cross_validate  # scikit-learn is slow to load.

        return cross_validate(
            examples, self.learning, folds, lambda each: progress(each, "folds", len(each))
        ).summary()


def note_limits(examples: Examples, folds: int) -> None:
    """Say where the corpus is too small for the cross-validation that was asked for."""
    if (groups := examples.groups.max() + 1) < folds:
        notify(f"There are only {groups} texts or groups, so there are {groups} folds.")
    if lone := examples.lone_classes():
        notify(
            f"{len(lone):,} of the classes, such as {lone[0]!r}, have only one text or group: "
            "they are never learned when they are tested, and count as wrong."
        )


def task_options(command: Command) -> Command:
    """Add the options of learning; the command receives `task: Task` in place of its corpus."""

    @wraps(command)
    def with_task(
        corpus: Corpus,
        label: str | None,
        group: str | None,
        per_token: bool,
        excerpt_words: int | None,
        **others: Any,
    ) -> Any:
        learning = Learning(**{name: others.pop(name) for name in vars(Learning())})
        task = Task(corpus, label, group, per_token, excerpt_words, learning)
        return command(task=task, **others)

    return stacked(
        with_task,
        label_option,
        group_option,
        per_token_option,
        click.option(
            "--excerpt-words",
            type=click.IntRange(min=1),
            metavar="N",
            help="Learn from excerpts of N words, not whole texts.",
        ),
        click.option(
            "--classifier",
            type=click.Choice(CLASSIFIERS, case_sensitive=False),
            default="svm",
            show_default=True,
            help="A linear SVM, an SVM with a Gaussian kernel, Naive Bayes, "
            "Burrows' Delta or cosine Delta.",
        ),
        most_frequent_option,
        click.option("--scale/--no-scale", default=True, help="Scale the features. [default: yes]"),
        click.option(
            "--select",
            type=click.IntRange(min=1),
            metavar="N",
            help="Keep the N features that differ most between the classes.",
        ),
        click.option(
            "--cost", type=float, metavar="C", help="An SVM's C. [default: chosen in training]"
        ),
        click.option("--seed", type=click.IntRange(min=0), default=0, help="Deals the folds."),
        lexicon_options,
    )
