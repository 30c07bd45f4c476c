"""Retake docs/memo.png and docs/memo.zh.png: python -m eval.memo_pictures

Needs LibreOffice and Poppler's pdftoppm.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

_ROOT = Path(__file__).resolve().parent.parent
_PICTURES = {"en": "memo.png", "zh": "memo.zh.png"}
_SURVEY = [str(_ROOT / "examples" / "survey.csv"), "--by", "课程", "--by", "教师"]


def main() -> None:
    for language, name in _PICTURES.items():
        with TemporaryDirectory() as folder:
            run = partial(subprocess.run, cwd=folder, check=True)
            subjx = [sys.executable, "-m", "subjx"]
            run([*subjx, "findings", *_SURVEY, "--lang", language, "-o", "memo.docx"])
            profile = f"-env:UserInstallation={Path(folder).as_uri()}"
            run(["soffice", profile, "--headless", "--convert-to", "pdf", "memo.docx"])
            run(["pdftoppm", "-r", "90", "-l", "2", "-png", "memo.pdf", "page"])
            paths = sorted(Path(folder).glob("page*.png"))
            left, right = (ImageOps.expand(Image.open(path), 1, "silver") for path in paths)
        picture = Image.new("RGB", (left.width + right.width, left.height))
        picture.paste(left)
        picture.paste(right, (left.width, 0))
        picture.quantize(32).save(_ROOT / "docs" / name, optimize=True)


if __name__ == "__main__":
    main()
