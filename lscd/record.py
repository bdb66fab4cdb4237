"""`run.json`: what went into a result."""

import json
import os
import platform
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lscd.data.dataset import Dataset
from lscd.fingerprint import LIBRARIES, file_hash, library_version
from lscd.output import write_text
from lscd.settings import Settings

FORMAT_VERSION = 1


def write_record(
    dataset: Dataset, method: str, settings: Settings, details: dict[str, Any], folder: Path
) -> None:
    # Paths are relative, so that the record can be shared without telling where data lies.
    files = [path.absolute() for path in dataset.files]
    root = os.path.commonpath([path.parent for path in files]) if files else ""
    packages = {name: library_version(name) for name in ("lscd", *LIBRARIES.values())}
    local = Path(settings.encoder).expanduser()
    encoder = local.name if local.is_dir() else settings.encoder
    record = {
        "format": FORMAT_VERSION,
        "dataset": dataset.name,
        "description": dataset.description,
        "simulated": dataset.simulated,
        "method": method,
        "seed": settings.seed,
        "settings": asdict(settings) | {"cluster": bool(settings.cluster), "encoder": encoder},
        "reading": dataset.reading,
        "inputs": {path.relative_to(root).as_posix(): file_hash(path) for path in files},
        "versions": {"python": platform.python_version()} | packages,
    }
    write_text(json.dumps(record | details, indent=2) + "\n", folder / "run.json")
