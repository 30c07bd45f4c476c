"""Finding input files and opening them as bytes: folders, standard input and gzip."""

import gzip
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO, cast

from subjx.errors import InputError
from subjx.formats.options import Notify, ignore
from subjx.formats.readers.results import is_result
from subjx.formats.rows.columns import listed

PathLike = str | os.PathLike[str]

STDIN = Path("-")
BLOCK_BYTES = 1 << 16

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".mongo")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_FOLDER_SUFFIXES = {"", ".txt", ".xml", *TABLE_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES}
_ABOUT_THE_FOLDER = {"readme", "license", "licence"}
# Hidden files, the lock file of an open workbook, and what macOS adds to a zip.
_CLUTTER = (".", "~$", "__MACOSX")


def input_files(
    paths: PathLike | Iterable[PathLike], notify: Notify = ignore, *, results: bool = False
) -> list[Path]:
    """The files that `paths` name, with each folder replaced by the data files under it.

    subjx's own results are not among those, unless `results` asks for them, as labelled data may.
    """
    files = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if path == STDIN:
            files.append(path)
        elif os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on an over-long name
            files += _folder_files(path, notify, results)
        elif os.path.exists(path):  # noqa: PTH110
            files.append(path)
        else:
            raise InputError(f"{path} does not exist: check the name and the folder.")
    return files


def _folder_files(folder: Path, notify: Notify, results: bool) -> list[Path]:
    files: list[Path] = []
    others: list[Path] = []
    # A folder that cannot be listed is named later, like any file that cannot be read.
    for parent, folders, names in os.walk(folder, onerror=lambda e: files.append(Path(e.filename))):
        folders[:] = [name for name in folders if not name.startswith(_CLUTTER)]
        for path in (Path(parent, name) for name in names if not name.startswith(_CLUTTER)):
            is_data = (
                suffix(path) in _FOLDER_SUFFIXES and path.stem.lower() not in _ABOUT_THE_FOLDER
            )
            (files if is_data and path.is_file() and path.stat().st_size else others).append(path)
    if own := set() if results else set(filter(is_result, files)):
        files = [path for path in files if path not in own]
        named = listed([str(path.relative_to(folder)) for path in sorted(own)])
        notify(f"{folder}: passed over subjx's own results ({named}); name a file to read it.")
    if not files:
        raise InputError(f"{folder} holds no text, table or JSON file: name the files to read.")
    if others:
        notify(
            f"{folder}: passed over {len(others):,} of its files, such as {min(others).name}; "
            "name a file to read it."
        )
    return sorted(files)


def suffix(path: Path) -> str:
    """The extension that tells the format: `.csv` for `Forum.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def source_name(path: Path) -> str:
    """The file as messages and results name it; bytes that are not text become `?`."""
    return "standard input" if path == STDIN else str(path).encode(errors="replace").decode()


def read_blocks(path: Path) -> Iterator[bytes]:
    """The bytes of a file or of standard input, unpacked if they are gzip."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
            stream = _Rewound(file)
            reader = gzip.open(cast(BinaryIO, stream)) if stream.start == b"\x1f\x8b" else stream  # noqa: SIM115
            while block := reader.read(BLOCK_BYTES):
                yield block
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(
            f"{source_name(path)} is a damaged or incomplete gzip file: copy it again."
        ) from error
    except OSError as error:
        raise _unreadable(source_name(path), error) from error


def _unreadable(source: str, error: OSError) -> InputError:
    return InputError(f"Cannot read {source}: {error.strerror or error}.")


class _Rewound:
    """A stream whose first bytes can be looked at, even when it is a pipe."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.start = file.read(2)

    def read(self, size: int) -> bytes:
        start, self.start = self.start[:size], self.start[size:]
        return start + self._file.read(size - len(start))
