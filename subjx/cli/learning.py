"""What `train` and `eval --cv` share: learning afresh, or from a model."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from subjx.chinese.model import Model
from subjx.chinese.training.example import Example
from subjx.cli.options.reading import notify
from subjx.errors import InputError
from subjx.results import SEGMENTERS

BUNDLED = "default"


def load_model(name: str) -> Model:
    return Model.default() if name == BUNDLED else Model.load(name)


def learner(
    start: Model | None, segmenter: str | None, seed: int, redefine: bool | None = None
) -> Callable[[Sequence[Example]], Model]:
    """The function that adapts `start` or, without one, trains afresh."""
    if start and segmenter not in (None, start.segmenter):
        raise InputError(
            f"The model after --from was trained with {start.segmenter}, and adapting keeps its "
            "segmenter: drop --segmenter."
        )

    def learn(examples: Sequence[Example]) -> Model:
        from subjx.chinese.training.adaptation import adapt
        from subjx.chinese.training.remarks.learning import learn_remarks

        if start:
            return learn_remarks(adapt(start, examples, seed=seed, redefine=redefine), examples)
        # Only training afresh needs the libraries of Wang & Li's methods.
        from subjx.chinese.training.train import train

        model = train(examples, segmenter=segmenter or SEGMENTERS[0], seed=seed)
        return learn_remarks(model, examples, afresh=True)

    return learn


@contextmanager
def working(message: str) -> Iterator[None]:
    """Announce one long step. On a terminal, a clock beside the message runs until it ends."""
    if not sys.stderr.isatty():
        notify(f"{message}...")
        yield
        return
    from tqdm import tqdm

    finished = threading.Event()
    with tqdm(desc=message, bar_format="{desc}... {elapsed}") as clock:

        def tick() -> None:
            while not finished.wait(1):
                clock.refresh()

        threading.Thread(target=tick, daemon=True).start()
        try:
            yield
        finally:
            finished.set()
