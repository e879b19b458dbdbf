"""A list in one cell of a table, written so that it is read back as the same list."""

import ast
import contextlib
import json
import re
from collections.abc import Sequence
from typing import Any


def parsed(cell: Any) -> Any:
    """The list that a cell holds as JSON or as pandas prints one. Any other cell stays as it is."""
    if isinstance(cell, str) and cell.startswith("["):
        for parse in (json.loads, ast.literal_eval):
            with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(items := parse(cell), list):
                    return items
    return cell


def list_cell(items: Sequence[Any], separators: str) -> Sequence[Any] | str:
    """The items as they are or, if a reader that splits at `separators` would cut one in two, as JSON."""
    texts = [item for item in items if isinstance(item, str)]
    if any(re.search(separators, text) or text.startswith("[") for text in texts):
        return json.dumps(texts, ensure_ascii=False)
    return items
