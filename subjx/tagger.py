"""The Python interface to the Chinese engine."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

from subjx.chinese.dictionaries import UsersEngine
from subjx.chinese.engine import Engine
from subjx.chinese.model import Model
from subjx.chinese.remarks.bundled import bundled_remarks
from subjx.chinese.remarks.finder import RemarkFinder
from subjx.chinese.remarks.themes import OwnTheme, Theme, Themes
from subjx.chinese.segmenting import checked_segmenter
from subjx.chinese.settings import Settings, build_method
from subjx.chinese.vocabulary.lexicon import Entry
from subjx.parallel.batching import batched_by_size, ordered_map
from subjx.results import Explanation, Frame, Judged, Remark, Sentence, Verdicts
from subjx.texts import as_text, as_texts

FilePath = str | os.PathLike[str]


class Tagger:
    """Judges Chinese sentences with one model and method. Threads may share a Tagger.

    Args:
        model: A model or its file; the bundled model by default.
        method: `joint`, `rule1`, `rule2`, `rule3`, `patterns` or `baseline`.
        lexicons: Your own lexicon files. A later file beats an earlier one.
        themes: Your own file of themes, which renames, merges and adds to the model's.
        segmenter: `rjieba` or `jieba`; by default the one that trained the model.
        threshold: For `joint`, the probability from which a sentence is subjective.
        delta: For rules 1 and 3, how many opinion indicators a sentence needs.
        mu: For rules 2 and 3, how many sentiment words a sentence needs.
        min_intensity: For rules 1 to 3, the lowest intensity that counts.
    """

    def __init__(
        self,
        model: Model | FilePath | None = None,
        *,
        method: str = "joint",
        lexicons: Iterable[FilePath] | FilePath = (),
        themes: FilePath | None = None,
        segmenter: str | None = None,
        threshold: float | None = None,
        delta: int | None = None,
        mu: int | None = None,
        min_intensity: str | None = None,
    ) -> None:
        if not isinstance(model, Model):
            model = Model.default() if model is None else Model.load(model)
        self.model = model
        self._segmenter = model.segmenter if segmenter is None else checked_segmenter(segmenter)
        self._settings = Settings.choose(model, method, threshold, delta, mu, min_intensity)
        self.user_entries = _read_lexicons(lexicons, model)
        self.own_themes = _read_themes(themes)
        self._remarks = model.remarks or bundled_remarks()
        self._themes = Themes(self._remarks.content["themes"], self.own_themes)

    @property
    def themes(self) -> Mapping[str, Theme]:
        """Every theme that a remark can have, by the name that records give it."""
        return self._themes.shown

    @property
    def settings(self) -> dict[str, Any]:
        """The method, segmenter and thresholds in force."""
        return {**self._settings.as_dict(), "segmenter": self._segmenter}

    @cached_property
    def engine(self) -> Engine:
        """Built on first use, and again in each process that a Tagger is sent to."""
        knowledge = replace(self.model.knowledge, segmenter=self._segmenter)
        method = build_method(self.model, self._settings)
        finder = RemarkFinder(self._remarks, self._themes)
        return UsersEngine(knowledge, method, finder, self.user_entries)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "engine"}

    def tag(self, text: str, split: bool = True, *, question: str = "") -> list[Sentence]:
        """The verdict on each sentence of one post; without `split`, one verdict on all of it.

        `question` is the survey question that the text answers.
        """
        verdicts = self.tag_batch([as_text(text)], split, question=question)
        return list(map(Sentence, *verdicts[1:]))

    def tag_many(
        self, texts: Iterable[Any], split: bool = True, jobs: int | None = 1, *, question: str = ""
    ) -> Iterator[list[Sentence]]:
        """Stream what `tag` gives for each text, in order, and many times faster.

        `texts` may be a pandas or Polars column; a missing value counts as an empty post.
        `jobs` is the number of processes, or None for every core.
        """
        batches = batched_by_size(as_texts(texts), len)
        return _by_post(ordered_map(partial(self._counted_batch, split, question), batches, jobs))

    def tag_batch(
        self, texts: Sequence[str], split: bool = True, *, question: str = ""
    ) -> Verdicts:
        """The verdicts on a list of posts, as columns."""
        frames = [Frame(question=question)] * len(texts) if question else None
        return self.engine.verdicts(texts, split, frames)

    def judge(
        self, texts: Sequence[str], split: bool = True, frames: Sequence[Frame | None] | None = None
    ) -> Judged:
        """The verdicts on a list of posts, and their urgency. `frames` has one for each post."""
        return self.engine.judge(texts, split, frames)

    def explain(self, text: str, split: bool = True, *, question: str = "") -> list[Explanation]:
        """Each sentence's verdict, with every entry and rule behind it."""
        return self.engine.explain(as_text(text), split, Frame(question=question))

    def remarks(self, sentences: Iterable[Any], *, question: str = "") -> list[list[Remark]]:
        """What each sentence praises, criticises or asks for."""
        return [each.remarks for [each] in self.tag_many(sentences, False, question=question)]

    def urgency(self, texts: Iterable[Any]) -> list[float | None]:
        """For each post, the probability that staff should respond; None if it is all skipped."""
        batches = batched_by_size(as_texts(texts), len)
        return [chance for batch in batches for chance in self.judge(batch).urgency]

    def _counted_batch(self, split: bool, question: str, texts: list[str]) -> tuple[int, Verdicts]:
        return len(texts), self.tag_batch(texts, split, question=question)


def _by_post(batches: Iterable[tuple[int, Verdicts]]) -> Iterator[list[Sentence]]:
    for count, verdicts in batches:
        posts: list[list[Sentence]] = [[] for _ in range(count)]
        for post, sentence in zip(verdicts.post, map(Sentence, *verdicts[1:]), strict=True):
            posts[post].append(sentence)
        yield from posts


def _read_lexicons(paths: Iterable[FilePath] | FilePath, model: Model) -> list[Entry]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not listed:
        return []
    from subjx.formats.linguistic.lexicons import user_entries

    return user_entries(listed, model.knowledge)


def _read_themes(path: FilePath | None) -> list[OwnTheme]:
    if path is None:
        return []
    from subjx.formats.linguistic.themes import read_themes

    return read_themes(path)


@cache
def _default_tagger() -> Tagger:
    return Tagger()


def tag(text: str, split: bool = True) -> list[Sentence]:
    """Judge each sentence of a post with the bundled model."""
    return _default_tagger().tag(text, split)
