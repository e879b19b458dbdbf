"""Parquet files, a few rows at a time."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from corpora.readers.files import Allowance, magic
from corpora.readers.sheets import Sheet
from eventsite.errors import Refusal

BATCH_ROWS = 200


def is_parquet(stream: BinaryIO) -> bool:
    return magic(stream).startswith(b"PAR1\x15")


def sheet(stream: BinaryIO) -> Sheet:
    return Sheet("Parquet", lambda: enumerate(_rows(stream), 1), "row")


def _rows(stream: BinaryIO) -> Iterator[dict[str, Any]]:
    import pyarrow.parquet  # Slow to import, and seldom needed.

    allowance = Allowance()
    try:
        # No other thread may read the stream, which can be a database connection.
        file = pyarrow.parquet.ParquetFile(stream, pre_buffer=False, buffer_size=1 << 20)
        for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
            allowance.spend(batch.nbytes)
            fields = [
                field.with_type(pyarrow.timestamp("us", field.type.tz))  # Python's times hold no nanoseconds.
                if pyarrow.types.is_timestamp(field.type)
                else field
                for field in batch.schema
            ]
            yield from batch.cast(pyarrow.schema(fields), safe=False).to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise Refusal(f"It is not a Parquet file that can be read ({str(error)[:200]}). Save it again.") from None
