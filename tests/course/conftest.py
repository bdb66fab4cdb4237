"""The course's tests need NLTK and its corpora. Only a plain `pytest` may skip them."""

import os
from importlib.util import find_spec

import pytest

from lscd.cache import cache_folder

REQUIRED = bool(os.environ.get("CI") or os.environ.get("LSCD_TEST_COURSE"))
# Read now, before the tests get a cache of their own: the corpora are too big to fetch each time.
USERS_CACHE = cache_folder()


class _WithoutNltk(pytest.Module):
    def collect(self):
        pytest.skip("needs NLTK: run `make test-course`")


def pytest_pycollect_makemodule(module_path, parent):
    if not REQUIRED and not find_spec("nltk"):
        return _WithoutNltk.from_parent(parent, path=module_path)


@pytest.fixture(scope="session")
def corpora(_private_environment):
    """Makes the corpora readable, here and in the notebooks' kernels."""
    import nltk.data

    from lscd.course.resources import missing_corpora, require_corpora

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LSCD_CACHE", str(USERS_CACHE))
        if missing_corpora() and not REQUIRED:
            pytest.skip("needs NLTK's corpora: run `make test-course`")
        require_corpora()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NLTK_DATA", os.pathsep.join(nltk.data.path))
        yield
