"""The Celery application. A message only says that a step is waiting: the job's rows are the truth."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsite.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # They would load every view into every worker.

app = Celery("eventsite", include=["eventsite.jobs.tasks"])
app.set_default()
app.conf.update(
    broker_url=settings.BROKER_URL or None,
    broker_transport=None if settings.BROKER_URL else "eventsite.broker.transport:Transport",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A lost message is sent again from the job's rows, so a page need not wait for a broker that is down.
    task_publish_retry=False,
    task_default_queue="runs",
    task_ignore_result=True,
    # A process takes a message only when it is free, so that no step waits behind a long one while a core is idle.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_proc_alive_timeout=60,
    # In KiB. A process that has grown past it is replaced between steps, which gives the memory back.
    worker_max_memory_per_child=1024 * 1024,
)
