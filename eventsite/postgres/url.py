"""DATABASE_URL, read by libpq itself so that it means here what it means to psql and pg_dump."""

from typing import Any

import psycopg

from eventsite.errors import Refusal


def database_settings(url: str) -> dict[str, Any]:
    try:
        parts = psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        parts = {}  # The error would quote the password.
    if not parts.get("dbname"):
        raise Refusal("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE.")
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": parts.pop("dbname"),
        **{name.upper(): parts.pop(name, "") for name in ("user", "password", "host", "port")},
        "OPTIONS": {"connect_timeout": 30, **parts},
    }
