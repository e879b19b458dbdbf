from corpora.models.corpus import Corpus, Membership, Role
from corpora.models.dictionaries import Dictionary, Entry
from corpora.models.documents import Document, Volume

__all__ = ["Corpus", "Dictionary", "Document", "Entry", "Membership", "Role", "Volume"]
