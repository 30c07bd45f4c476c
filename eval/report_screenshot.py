"""Retake docs/report.png from examples/forum.csv: python -m eval.report_screenshot"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from eval.browser import chromium

_ROOT = Path(__file__).resolve().parent.parent
_PICTURE = _ROOT / "docs" / "report.png"
_WIDTH = 1160
# The morning after the forum's last post, so that the times waited are those a teacher would see.
_TODAY = "2026-05-11T09:00:00+08:00"


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        report = Path(folder) / "report.html"
        options = ["--lang", "en", "--title", "Python程序设计入门", "--timezone", "Asia/Shanghai"]
        command = ["report", str(_ROOT / "examples" / "forum.csv"), "-o", str(report), *options]
        subprocess.run([sys.executable, "-m", "subjx", *command], check=True)
        page = browser.new_page(viewport={"width": _WIDTH, "height": 2000})
        page.clock.set_fixed_time(_TODAY)
        page.goto(report.as_uri())
        height = page.evaluate("document.querySelector('footer').offsetTop") - 4
        page.screenshot(path=_PICTURE, clip={"x": 0, "y": 0, "width": _WIDTH, "height": height})
    # A palette makes the file a third of the size.
    with Image.open(_PICTURE) as picture:
        picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(_PICTURE, optimize=True)


if __name__ == "__main__":
    main()
