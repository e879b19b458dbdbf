"""The site: settings, command line, embedded PostgreSQL, accounts and jobs. And `extract`, the Python call."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from extraction.calling.extract import extract as extract


def __getattr__(name: str) -> Any:
    """The engine is loaded only for those who call it, so that commands start fast."""
    if name == "extract":
        from extraction.calling.extract import extract

        return extract
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), "extract"]
