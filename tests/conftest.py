from pathlib import Path

import pytest
from hypothesis import settings

from subjx.chinese.training.example import Example
from subjx.tagger import Tagger

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tagger():
    return Tagger()


@pytest.fixture(scope="session")
def written_examples():
    """Every twelfth of the project's own training sentences."""
    polarities = {"P": "positive", "N": "negative", "M": "neutral"}
    rows = [
        line.split("\t")
        for path in sorted((Path(__file__).parents[1] / "eval" / "sentences").glob("*.tsv"))
        for line in path.read_text("utf-8").splitlines()[2::12]
    ]
    return [Example(text, label != "O", polarities.get(label)) for label, text in rows]
