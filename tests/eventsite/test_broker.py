from concurrent.futures import ThreadPoolExecutor

from django import db

from eventsite.broker.models import Message
from eventsite.celery import app


def take_all(queue):
    taken = []
    with app.connection() as connection:
        while message := connection.default_channel.basic_get(queue, no_ack=True):
            taken.append(message.payload[0][0])
    db.connection.close()
    return taken


def send(queue, values):
    for value in values:
        app.send_task("anything", [value], queue=queue)


def test_messages_come_out_of_their_own_queue_in_order_and_leave_no_rows(transactional_db):
    send("runs", [1, 2, 3])
    send("imports", [4])
    assert [take_all("imports"), take_all("runs")] == [[4], [1, 2, 3]]
    assert not Message.objects.exists()


def test_each_message_goes_to_exactly_one_of_several_workers(transactional_db):
    send("runs", range(100))
    with ThreadPoolExecutor(4) as workers:
        shares = list(workers.map(take_all, ["runs"] * 4))
    assert sorted(value for share in shares for value in share) == list(range(100))
