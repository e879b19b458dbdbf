"""Parquet files, a few rows at a time."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from corpora.readers.files import Allowance, magic
from corpora.readers.sheets import Sheet
from eventsite.errors import Refusal

BATCH_ROWS = 200
BATCH_BYTES = 1 << 29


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
        fields = [
            field.with_type(pyarrow.timestamp("us", field.type.tz))  # Python's times hold no nanoseconds.
            if pyarrow.types.is_timestamp(field.type)
            else field
            for field in file.schema_arrow
        ]
        schema = pyarrow.schema(fields)
        for batch in file.iter_batches(_batch_rows(file.metadata), use_threads=False):
            allowance.spend(batch.nbytes)
            yield from batch.cast(schema, safe=False).to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise Refusal(f"It is not a Parquet file that can be read ({str(error)[:200]}). Save it again.") from None


def _batch_rows(metadata: Any) -> int:
    """A value is stored once however many rows repeat it, so each row could be as large as its whole group."""
    largest = max((metadata.row_group(group).total_byte_size for group in range(metadata.num_row_groups)), default=0)
    return max(1, min(BATCH_ROWS, BATCH_BYTES // max(largest, 1)))
