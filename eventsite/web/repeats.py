"""Forms that are answered with a secret.

They cannot redirect, since the secret would have to be stored on the way. So a reload sends them again.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest

from eventsite.errors import Conflict

SESSION_KEY = "forms_sent"
REMEMBERED = 50


@contextmanager
def only_once(request: HttpRequest) -> Iterator[None]:
    """Refuse a form that has already taken effect. Each showing of a form has a CSRF token of its own."""
    digest = hashlib.sha256(f"{request.path}?{request.POST.urlencode()}".encode()).hexdigest()[:16]
    sent = request.session.get(SESSION_KEY, [])
    if digest in sent:
        raise Conflict("This form was sent before, so nothing was done again. What it showed cannot be shown twice.")
    yield
    request.session[SESSION_KEY] = [*sent, digest][-REMEMBERED:]
