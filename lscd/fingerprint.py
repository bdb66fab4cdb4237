"""Hashes of what a result depends on: input files, and the code that computes it."""

import ast
import hashlib
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

PACKAGE = Path(__file__).parent
# Libraries whose release can change a number, by the name under which they are imported.
LIBRARIES = {
    "gensim": "gensim",
    "numpy": "numpy",
    "pandas": "pandas",
    "regex": "regex",
    "scipy": "scipy",
    "simplemma": "simplemma",
    "sklearn": "scikit-learn",
    "torch": "torch",
    "transformers": "transformers",
}
# Settings reach a step as arguments, so a new default for CT must not retrain anything.
_NO_BEARING_ON_RESULTS = {
    f"lscd.{name}" for name in ("settings", "errors", "cache", "parallel", "limits", "spaces.sizes")
}


def _module_name(path: Path) -> str:
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


_PATHS = {_module_name(path): path for path in PACKAGE.rglob("*.py") if path.stem != "__init__"}
_SOURCE_AT_START = {name: path.read_bytes() for name, path in _PATHS.items()}


@cache
def library_version(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return "not installed"


def file_hash(path: Path) -> str:
    """SHA-256 of a file's content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _imports(module: str) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(ast.parse(_SOURCE_AT_START[module])):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(str(node.module))
            names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return names - _NO_BEARING_ON_RESULTS


def code_hash(module: str) -> str:
    """A hash of a module, of all that it imports from this package, and of library versions."""
    reached, waiting = set(), {module}
    while waiting:
        name = waiting.pop()
        reached.add(name)
        if name in _PATHS:
            waiting |= _imports(name) - reached
    digest = hashlib.sha256()
    for name in sorted(reached & _PATHS.keys()):
        # After an edit, a live kernel may run either version: both go into the hash.
        digest.update(_SOURCE_AT_START[name] + _PATHS[name].read_bytes())
    for library in sorted({name.split(".")[0] for name in reached} & LIBRARIES.keys()):
        digest.update(library_version(LIBRARIES[library]).encode())
    return digest.hexdigest()
