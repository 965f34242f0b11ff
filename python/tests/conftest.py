import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Each test has a cache of its own."""
    monkeypatch.setenv("HIVETOOL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
