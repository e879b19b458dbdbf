from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from corpora.access import Right, corpus_for
from corpora.models import Corpus
from eventsite.web.api.views import ApiView


class CorpusView(ApiView):
    """An endpoint under `corpora/<corpus_id>/`. The right is checked before anything else about the request."""

    to_read = Right.VIEW
    to_write = Right.ANALYSE
    corpus: Corpus

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        right = self.to_read if request.method in SAFE_METHODS else self.to_write
        self.corpus = corpus_for(self.user, self.kwargs["corpus_id"], right)
