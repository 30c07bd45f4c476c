"""The model file: a zip of one JSON manifest and plain NumPy arrays, with no pickle in it."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
import orjson
from numpy.typing import NDArray

from subjx.errors import ModelError
from subjx.files.atomic import atomic_write

MAX_UNPACKED_BYTES = 1 << 30
_MANIFEST = "manifest.json"

Arrays = Mapping[str, NDArray[Any]]
Migration = Callable[[dict[str, Any], Arrays], tuple[dict[str, Any], Arrays]]
Loaded = TypeVar("Loaded")


def write_archive(
    path: str | os.PathLike[str],
    kind: str,
    version: int,
    content: Mapping[str, Any],
    arrays: Arrays,
) -> None:
    """Write a model. The same content always gives the same bytes."""
    members = {_MANIFEST: orjson.dumps({"kind": kind, "version": version, "content": content})}
    for name, array in arrays.items():
        buffer = io.BytesIO()
        np.save(buffer, array, allow_pickle=False)
        members[f"{name}.npy"] = buffer.getvalue()
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            # A bare ZipInfo carries a fixed date, where a name alone would record the time.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def read_archive(
    path: str | os.PathLike[str],
    kind: str,
    version: int,
    build: Callable[[dict[str, Any], Arrays], Loaded],
    migrations: Mapping[int, Migration] | None = None,
) -> Loaded:
    """Read a model of one kind and return `build(content, arrays)`.

    `migrations[n]` turns the content and arrays of version n into those of the next version.
    `build` reports content that it cannot use with a LookupError, TypeError or ValueError.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ModelError(f"{path} unpacks to more than 1 GiB, the limit for a model.")
            manifest = orjson.loads(archive.read(_MANIFEST))
            if manifest["kind"] != kind:
                raise ModelError(
                    f"{path} is a model of the kind {manifest['kind']!r}, not {kind!r}."
                )
            if manifest["version"] > version:
                raise ModelError(
                    f"{path} has format version {manifest['version']} and this subjx reads up to "
                    f"version {version}: upgrade subjx."
                )
            arrays: Arrays = {
                name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
                if name.endswith(".npy")
            }
        content = manifest["content"]
        for old in range(manifest["version"], version):
            if migrations and old in migrations:
                content, arrays = migrations[old](content, arrays)
        return build(content, arrays)
    except OSError as error:
        raise ModelError(f"Cannot read the model {path}: {error.strerror or error}.") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        AttributeError,
        EOFError,
        LookupError,
        MemoryError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise ModelError(
            f"{path} is damaged or is not a subjx model: copy it again or train it again."
        ) from error
