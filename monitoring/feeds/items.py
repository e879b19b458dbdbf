"""A fetched feed's new items, into the corpus."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from corpora.imports.job import Items, load
from corpora.models import Import
from corpora.readers.documents import Reader, nothing_read
from corpora.readers.feeds import is_feed
from corpora.readers.identity import UNIQUE_ID_LENGTH
from corpora.readers.options import AUTOMATIC
from corpora.readers.records import Record, Rejected
from eventsite.errors import Refusal
from monitoring.models import Feed, SeenItem


def records_in(feed: Feed, body: bytes) -> list[Record]:
    """As the same feed would be read from a file. One that has no items yet is no error."""
    if not is_feed(io.BytesIO(body)):
        raise Refusal("What the address gives is not RSS or Atom. It may be a web page that links to the feed.")
    items = list(Reader(feed.corpus.kind, AUTOMATIC, feed.corpus.zone).read(str(feed), io.BytesIO(body)))
    records = [item for item in items if isinstance(item, Record)]
    rejected = [item for item in items if isinstance(item, Rejected) and item.place]
    if rejected and not records:
        raise nothing_read(rejected[0])
    return records


def add_new(feed: Feed, body: bytes, records: Sequence[Record]) -> int:
    """`records` are those in `body`. Says how many documents it added. Call it under `lock_documents`."""
    unseen = {(record.id, record.whole_text) for record in _unseen(feed, records)}
    if not unseen:
        return 0

    def read(reader: Reader) -> Iterator[Items]:
        items = reader.read(str(feed), io.BytesIO(body))
        yield (item for item in items if isinstance(item, Rejected) or (item.id, item.whole_text) in unseen)
        reader.sources.clear()  # The report would quote the feed's first item, which may have been deleted.

    files = [{"name": str(feed), "size": len(body)}]
    upload = Import.objects.create(corpus=feed.corpus, files=files, has_files=False)
    load(upload, read)
    if not upload.imported:
        upload.delete()
    return upload.imported


def _unseen(feed: Feed, records: Sequence[Record]) -> list[Record]:
    """Notes them as seen. An item is known by its id, so an edited one is not new; without one, by its text."""
    uses = Counter(record.id for record in records)
    digests = [_digests(feed, record) for record in records]
    offered = {digest for pair in digests for digest in pair}
    seen = set(feed.corpus.seen_items.filter(digest__in=offered).values_list("digest", flat=True))
    SeenItem.objects.bulk_create(SeenItem(corpus=feed.corpus, digest=digest) for digest in offered - seen)

    unseen = []
    for record, (by_id, by_text) in zip(records, digests, strict=True):
        has_own_id = bool(record.id) and uses[record.id] == 1  # Some feeds give every item the same link.
        if (by_id if has_own_id else by_text) not in seen:
            unseen.append(record)
    return unseen


def _digests(feed: Feed, record: Record) -> tuple[str, str]:
    """Of its id, and of its id and text. A short id may mean another item in another feed."""
    name = f"{feed.address_id}\0{record.id}" if 0 < len(record.id) < UNIQUE_ID_LENGTH else record.id
    return _hashed(name), _hashed(f"{name}\0\0{record.whole_text}")


def _hashed(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()
