"""What tells one document from another. Stored documents carry these digests, so the formula must never change."""

from hashlib import blake2b

from corpora.readers.records import Record

UNIQUE_ID_LENGTH = 15  # A shorter id may be a row number, which other files use again.


def digest_of(record: Record, whole_text: str, rounded_id: bool) -> bytes:
    """A hash of what tells the record from others with its id."""
    if rounded_id or len(record.id) < UNIQUE_ID_LENGTH:
        # The time as the file has it, so that a change of time zone makes no copies.
        clock_time = record.time and record.time.replace(tzinfo=None)
        key = f"{whole_text}\0{clock_time}\0{record.author}\0{record.category}"
    else:
        key = whole_text
    return blake2b(key.encode(), digest_size=12).digest()
