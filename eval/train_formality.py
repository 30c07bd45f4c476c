"""Fit the formality level, and write lexicons/en/formality.tsv.

python -m eval.train_formality DATA

It learns only from corpora whose terms allow commercial use, and never from MASC or GUM.
"""

import argparse
import gzip
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge

from eval.corpora import column, read_rows
from subjx.english import analyse
from subjx.english.density.formality import formality_counts
from subjx.english.density.level import JUDGES_ORDER, MEASURES, WEIGHTS, level_measures
from subjx.english.word_classes import word_counts
from subjx.formats.linguistic.tagged import parse_conllu

# Heylighen & Dewaele's two sides. No weight may cross to the other.
SIGNS = np.array([1, 1, 1, 1, -1, -1, -1, -1])
PENALTY = 0.5
NOTE = """\
# The formality level is the intercept plus each weight times its tags per 100 words.
# Fitted by eval/train_formality.py on Switchboard, the UD English Web Treebank (CC BY-SA 4.0),
# public-domain novels and Elsevier's OA STM articles (CC BY).
"""


def training_texts(folder: Path) -> dict[str, list[str]]:
    """The texts that stand for each of four of the judges' categories."""
    treebank = gzip.decompress((folder / "en_ewt-ud-train.conllu.gz").read_bytes()).decode()
    return {
        "conversation": column(read_rows(folder, "switchboard"), "text"),
        "unpublished writing": [
            document.text
            for fields, document in parse_conllu(treebank, "EWT")
            if fields["id"].startswith(("email", "answers", "reviews"))
        ],
        "fiction": column(read_rows(folder, "novels"), "text"),
        "academic prose": column(read_rows(folder, "science"), "text"),
    }


def fit(categories: dict[str, list[str]]) -> dict[str, float]:
    """Each category weighs the same, and within it each text by its words."""
    counts = [formality_counts(analyse(texts)) for texts in categories.values()]
    words = [word_counts(each[:, :-1]) for each in counts]
    shares = np.concatenate([each / each.sum() for each in words]) / len(categories)
    targets = np.repeat([JUDGES_ORDER.index(name) + 1 for name in categories], [*map(len, words)])
    values = level_measures(np.vstack(counts))
    factors = SIGNS / np.sqrt(shares @ (values - shares @ values) ** 2)
    line = Ridge(PENALTY, positive=True, tol=1e-8).fit(values * factors, targets, shares)
    return {"intercept": line.intercept_, **dict(zip(MEASURES, line.coef_ * factors, strict=True))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder, which holds en/")
    weights = fit(training_texts(parser.parse_args().data / "en"))
    rows = "".join(f"{name}\t{weight:.4f}\n" for name, weight in weights.items())
    WEIGHTS.write_text(f"{NOTE}measure\tweight\n{rows}", "utf-8")


if __name__ == "__main__":
    main()
