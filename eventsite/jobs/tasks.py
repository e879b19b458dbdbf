import time

from django import db

from eventsite.broker.sending import TASK
from eventsite.celery import app
from eventsite.jobs.services import wake
from eventsite.jobs.steps import do_next

TURN = 10  # Seconds after which a task takes no further step, so that Celery can stop or replace the process.


@app.task(name=TASK, ignore_result=True)
def do_step(queue: str) -> None:
    """Do steps waiting in a queue. A message names no step, so a lost or repeated one does no harm."""
    db.close_old_connections()
    deadline = time.monotonic() + TURN
    while do_next(queue=queue):
        if time.monotonic() > deadline:
            wake(queue, 1)
            return
