import socket

import pytest

from monitoring.alerts.delivery import service_at
from monitoring.models import Address
from tests.extraction.runs.conftest import texts_computed  # noqa: F401  Each first word is an event.
from tests.monitoring.servers import Server


@pytest.fixture
def server():
    with Server().running() as running:
        yield running


@pytest.fixture
def hook(server):
    """An address for alerts that leads to the server."""
    service_at.cache_clear()
    return Address.objects.create(kind="alerts", name="Desk", url=f"json://{server.host}/hook?:token=s3cret")


@pytest.fixture
def offline(monkeypatch):
    """Python can neither look a name up nor connect. PostgreSQL's client has sockets of its own."""

    def forbidden(*arguments, **options):
        pytest.fail(f"The network was used: {arguments}")

    monkeypatch.setattr(socket, "getaddrinfo", forbidden)
    monkeypatch.setattr(socket.socket, "connect", forbidden)
