"""Print each density study's tables beside ours.

python -m eval.density_papers DATA [--plots FOLDER]
"""

import argparse
from pathlib import Path

from eval.density_papers import fang_cao, level, pos_fractions, tagger


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder, which holds en/")
    parser.add_argument("--plots", type=Path, help="a folder to draw the studies' figures into")
    arguments = parser.parse_args()
    folder = arguments.data / "en"
    if arguments.plots:
        arguments.plots.mkdir(parents=True, exist_ok=True)
    tagger.report(folder)
    fang_cao.report(folder, arguments.plots)
    level.report(folder)
    pos_fractions.report(folder, arguments.plots)


main()
