"""What an import says of a document apart from its events, as short codes. They quote no text, which may be deleted."""

from hashlib import blake2b


def noise_label(post: int) -> str:
    """The post reports no event."""
    return f"{post}:-"


def whole_label(article: int) -> str:
    """Every event of the article is written down."""
    return f"{article}:whole"


def sentence_label(article: int, sentence: str) -> str:
    """Every event of this sentence is written down."""
    return f"{article}:{blake2b(sentence.encode(), digest_size=8).hexdigest()}"


def document_of(label: str) -> int:
    return int(label.partition(":")[0])
