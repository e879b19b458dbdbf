"""The reference scorer."""

import importlib.util
from pathlib import Path
from types import ModuleType


def load_scorer(folder: Path) -> ModuleType:
    """It comes with the data."""
    spec = importlib.util.spec_from_file_location("score", folder.parent / "score.py")
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
