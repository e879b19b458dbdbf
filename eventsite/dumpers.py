"""PostgreSQL's binary form of flat arrays and JSON. psycopg's own dumpers for them take most of a COPY's time."""

import struct
from typing import Any

import msgspec
from psycopg import adapters, postgres
from psycopg.adapt import Dumper, PyFormat
from psycopg.pq import Format

INTEGER, TEXT = postgres.types["int4"], postgres.types["text"]
# Dimensions, whether there are NULLs, the items' type, their number, and the first index. Each item follows its length.
HEADER = struct.Struct(">5i")


class Integers(Dumper):
    format, oid = Format.BINARY, INTEGER.array_oid

    def dump(self, obj: Any) -> bytes:
        items = [4] * (2 * len(obj))
        items[1::2] = obj
        return HEADER.pack(1, 0, INTEGER.oid, len(obj), 1) + struct.pack(f">{len(items)}i", *items)


class Texts(Dumper):
    format, oid = Format.BINARY, TEXT.array_oid

    def dump(self, obj: Any) -> bytes:
        items = [len(item).to_bytes(4) + item for item in map(str.encode, obj)]
        return HEADER.pack(1, 0, TEXT.oid, len(obj), 1) + b"".join(items)


class Json(Dumper):
    format, oid = Format.BINARY, postgres.types["jsonb"].oid

    def dump(self, obj: Any) -> bytes:
        return b"\x01" + msgspec.json.encode(obj)  # After the format's version.


# Asked for the type alone, as in a COPY, psycopg gives a wrapper in Python and not this one, which is compiled.
Bytes = adapters.get_dumper(bytes, PyFormat.BINARY)

DUMPERS = (Integers, Texts, Json, Bytes)
