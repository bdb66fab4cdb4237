import os

import pytest
from corpora import SHARED, write_semeval


@pytest.fixture(scope="session", autouse=True)
def _private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LSCD_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("LSCD_DATA", raising=False)
        yield


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LSCD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def shared():
    """Reference data that may not be redistributed. CI must have it."""
    if not SHARED.is_dir() and not os.environ.get("CI"):
        pytest.skip("needs the reference data in ../shared")
    return SHARED


@pytest.fixture
def tiny(tmp_path):
    return write_semeval(tmp_path / "tiny")
