"""The Celery application. A message only says that a step is waiting: the job's rows are the truth."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsite.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # They would load every view into every worker.

app = Celery("eventsite", include=["eventsite.jobs.tasks"])
app.set_default()
app.conf.update(
    broker_url=settings.BROKER_URL or "database",
    broker_transport=None if settings.BROKER_URL else "eventsite.broker.transport:Transport",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A lost message is sent again from the job's rows.
    task_publish_retry=False,
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5},
    task_default_queue="runs",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    broker_heartbeat=0,  # A process that is busy with a step could not answer RabbitMQ's.
)
