"""A kombu transport on Django's own connection.

kombu's SQLAlchemy transport keeps every row for ever, leaves transactions open and shares its connections with
forked children. Here taking a message is one statement, which also deletes it.
"""

from queue import Empty
from typing import Any

from django import db
from kombu.transport import virtual
from kombu.utils import json

from eventsite.broker.models import Message

TAKE = """
    DELETE FROM broker_message
    WHERE id = (SELECT id FROM broker_message WHERE queue = %s ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING payload
"""


class Channel(virtual.Channel):
    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        Message.objects.create(queue=queue, payload=json.dumps(message))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        try:
            with db.connection.cursor() as cursor:
                cursor.execute(TAKE, [queue])
                row = cursor.fetchone()
        except (db.OperationalError, db.InterfaceError):
            db.connection.close()  # The server is away. The next look connects again.
            row = None
        if row is None:
            raise Empty
        return json.loads(row[0])

    def _size(self, queue: str) -> int:
        return 0  # Asked at every declaration and used for nothing.

    def _purge(self, queue: str) -> int:
        return Message.objects.filter(queue=queue).delete()[0]


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "database"
    polling_interval = 0.04
