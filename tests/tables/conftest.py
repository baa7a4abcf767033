import pytest

from sentail.tables import limits
from sentail.tables.reading import ReadOptions, read_table


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes under a name, and give the path."""

    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    """Read text or bytes as a file of that name."""
    return lambda name, content, **options: read_table(saved(name, content), ReadOptions(**options))


@pytest.fixture
def small_blocks(monkeypatch):
    """Put block boundaries all through a small file."""
    monkeypatch.setattr(limits, "BLOCK_BYTES", 97)
