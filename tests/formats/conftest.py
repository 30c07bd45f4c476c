import pytest

from subjx.formats import ReadOptions, read_posts


@pytest.fixture
def read(tmp_path):
    """Write a file and read it. The messages are in `read.said`."""

    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        read.said = []
        options = {"timezone": "UTC"} | options
        return list(read_posts([path], ReadOptions(**options), read.said.append))

    return read
