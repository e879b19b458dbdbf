from corpora.models.corpus import Corpus, Membership, Role
from corpora.models.dictionaries import Dictionary, Entry
from corpora.models.documents import Document, Volume
from corpora.models.imports import Chunk, Import, Rejection

__all__ = ["Chunk", "Corpus", "Dictionary", "Document", "Entry", "Import", "Membership", "Rejection", "Role", "Volume"]
