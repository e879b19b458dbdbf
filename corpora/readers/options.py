"""What the user can say about their files. The pages, the API and the command all take these."""

import codecs
import zoneinfo
from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from eventsite.errors import Refusal

FIELDS = ("text", "title", "time", "clock", "id", "author", "category")
NO_COLUMN = "-"
ENCODINGS = {  # Those offered by name. Any that Python knows is accepted.
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "Simplified Chinese (GBK, GB2312, GB18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
}
HEAD_ROWS = 60  # The header is looked for this far down.
HEADER_ROW = f"The row of a table that names its columns: its number from 1, or {NO_COLUMN} for none."
RECORDS_PATH = f"Where nested JSON lists its documents, such as data.items, or {NO_COLUMN} for the top level."
NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined", "utf-7", "charmap"}


def _column(title: str, holds: str) -> Meta:
    description = f"The column that holds {holds}: its name or path, its number from 1, or {NO_COLUMN} for none."
    return Meta(title=title, description=description, max_length=200)


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Whatever is left blank is worked out from each file."""

    text_column: Annotated[str, _column("Text", "a post's text or an article's body")] = ""
    title_column: Annotated[str, _column("Title", "an article's title")] = ""
    time_column: Annotated[str, _column("Time", "the date or time of publication")] = ""
    clock_column: Annotated[str, _column("Time of day", "the time of day, where the time column has only days")] = ""
    id_column: Annotated[str, _column("Id", "your own id")] = ""
    author_column: Annotated[str, _column("Author", "the author")] = ""
    category_column: Annotated[str, _column("Category", "the category")] = ""
    header_row: Annotated[str, Meta(title="Header", description=HEADER_ROW, max_length=5)] = ""
    records_path: Annotated[str, Meta(title="Records", description=RECORDS_PATH, max_length=500)] = ""
    encoding: Annotated[str, Meta(title="Encoding", description="Such as utf-8, gb18030 or big5.", max_length=50)] = ""
    date_order: Annotated[
        Literal["", "dmy", "mdy", "ymd"], Meta(title="Date order", description="How to read dates like 01/02/2024.")
    ] = ""
    time_zone: Annotated[
        str, Meta(title="Time zone", description="Of times that name none. By default, the corpus's.", max_length=64)
    ] = ""

    def __post_init__(self) -> None:
        if self.header_row not in ("", NO_COLUMN, *map(str, range(1, HEAD_ROWS + 1))):
            raise Refusal(f"The header's row is a number from 1 to {HEAD_ROWS}, or {NO_COLUMN} for none.")
        if self.encoding and not is_encoding(self.encoding):
            raise Refusal(f"“{self.encoding}” is not an encoding. Try one of {', '.join(ENCODINGS)}.")
        if self.time_zone and not _is_zone(self.time_zone):
            raise Refusal(f"“{self.time_zone}” is not a time zone. Name one like UTC, Asia/Shanghai or Europe/London.")

    @classmethod
    def among(cls, values: Any) -> "Options":
        """The options in a mapping that may hold other things, such as a form's data or a command's arguments."""
        try:
            return msgspec.convert({name: values[name] for name in cls.__struct_fields__ if values.get(name)}, cls)
        except msgspec.ValidationError as error:
            raise Refusal(str(error)) from None

    @property
    def columns(self) -> dict[str, str]:
        """The fields whose column the user chose."""
        return {field: column for field in FIELDS if (column := getattr(self, f"{field}_column").strip())}


def described_options() -> Iterator[tuple[str, str, list[str]]]:
    """Each option's name, its description and, if they are few, its choices."""
    for field in msgspec.structs.fields(Options):
        type, meta = get_args(field.type)
        yield field.name, meta.description, [choice for choice in get_args(type) if choice]


def is_encoding(name: str) -> bool:
    try:
        return codecs.lookup(name).name not in NOT_FOR_FILES and bool("a".encode(name))
    except (LookupError, ValueError):
        return False


def _is_zone(name: str) -> bool:
    try:
        return bool(zoneinfo.ZoneInfo(name))
    except (KeyError, ValueError, OSError):
        return False


AUTOMATIC = Options()
