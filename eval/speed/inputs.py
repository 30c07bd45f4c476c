"""Inputs of any size for the benchmark, in each format."""

import csv
import html
import random
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import chain, count, cycle, zip_longest
from pathlib import Path
from typing import Any

import orjson
import xlsxwriter

from eval.corpora import read_rows
from subjx.chinese.splitting import split_sentences

Rows = list[dict[str, Any]]
ENGLISH_CORPORA = ("brown", "novels", "yelp", "enron")
_TERM_START = datetime(2026, 1, 1)


def chinese_sentences(data: Path) -> Iterator[str]:
    """Reviews, microblogs, dialogue and Wikipedia in random order, without end."""
    texts = [row["text"] for row in read_rows(data / "zh", "unlabelled")]
    sentences = [sentence for text in texts for sentence in split_sentences(text)]
    for seed in count():
        yield from random.Random(seed).sample(sentences, len(sentences))


def english_texts(data: Path) -> Iterator[dict[str, Any]]:
    """Texts of each corpus in turn, labelled with its name, without end."""
    corpora = [
        [{"text": row["text"], "label": name} for row in read_rows(data / "en", name)]
        for name in ENGLISH_CORPORA
    ]
    return cycle(filter(None, chain.from_iterable(zip_longest(*corpora))))


def as_posts(sentences: list[str]) -> Rows:
    """Two sentences a post, on two lines."""
    return [
        {"id": first, "thread": first // 40, "message": "\n".join(sentences[first : first + 2])}
        for first in range(0, len(sentences), 2)
    ]


def as_forum(sentences: list[str]) -> Rows:
    """The same posts over half a year, from 14,400 authors, in up to 1,000 courses."""
    rng, posts = random.Random(0), as_posts(sentences)
    return [
        {
            **post,
            "course": f"课程{post['thread'] % 1000}",
            "author": "王" + chr(0x6600 + rng.randrange(120)) + chr(0x7400 + rng.randrange(120)),
            "time": str(_TERM_START + timedelta(minutes=number * 260_000 // len(posts))),
            "role": "teacher" if rng.random() < 0.03 else "student",
        }
        for number, post in enumerate(posts)
    ]


def as_one_thread(sentences: list[str]) -> Rows:
    """Each post answers the one before it."""
    return [
        {**post, "id": number + 1, "thread": 1, "parent": number}
        for number, post in enumerate(as_forum(sentences))
    ]


def as_survey(sentences: list[str]) -> Rows:
    """Fifty open questions, with a sentence for each answer."""
    asked = ("最满意的是什么", "最不满意的是什么", "有什么建议")
    questions = [f"第{number + 1}单元你{asked[number % 3]}？" for number in range(50)]
    return [
        {"id": first, "course": f"课程{first // 50 % 40}"}
        | dict(zip(questions, sentences[first : first + 50], strict=False))
        for first in range(0, len(sentences), 50)
    ]


def json_lines(rows: Rows) -> bytes:
    return b"\n".join(map(orjson.dumps, rows))


def _cells(posts: Rows) -> list[list[Any]]:
    return [list(posts[0]), *(list(post.values()) for post in posts)]


def write_csv(path: Path, posts: Rows, encoding: str = "utf-8") -> None:
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(_cells(posts))


def _write_xlsx(path: Path, posts: Rows) -> None:
    with xlsxwriter.Workbook(
        path, {"strings_to_formulas": False, "strings_to_urls": False}
    ) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(_cells(posts)):
            sheet.write_row(number, 0, cells)


def _write_canvas(path: Path, posts: Rows) -> None:
    view = [
        {
            "id": post["id"],
            "user_id": 1,
            "message": "".join(
                f"<p>{html.escape(line)}</p>" for line in post["message"].split("\n")
            ),
        }
        for post in posts
    ]
    path.write_bytes(orjson.dumps({"participants": [], "view": view}))


def _write_edx(path: Path, posts: Rows) -> None:
    comments = [
        {
            "_id": {"$oid": str(post["id"])},
            "_type": "Comment",
            "comment_thread_id": {"$oid": str(post["thread"])},
            "body": post["message"],
        }
        for post in posts
    ]
    path.write_bytes(json_lines(comments))


INPUTS: dict[str, tuple[str, Callable[[Path, Rows], object]]] = {
    "JSON Lines": ("posts.jsonl", lambda path, posts: path.write_bytes(json_lines(posts))),
    "text": (
        "posts.txt",
        lambda path, posts: path.write_text("\n".join(post["message"] for post in posts), "utf-8"),
    ),
    "CSV": ("posts.csv", write_csv),
    "CSV in GBK": ("gbk.csv", lambda path, posts: write_csv(path, posts, "gb18030")),
    "xlsx": ("posts.xlsx", _write_xlsx),
    "Canvas JSON, HTML": ("canvas.json", _write_canvas),
    "Open edX, Markdown": ("edx.mongo", _write_edx),
}
