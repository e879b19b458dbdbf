"""Celery's default broker: one table in the site's own database."""
