"""Moving many rows, or large values, in PostgreSQL's binary form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection, models
from psycopg import Cursor, sql

from eventsite.dumpers import DUMPERS


def copy_into(table: str, columns: Mapping[str, str], rows: Iterable[Sequence[Any]]) -> None:
    """Stream rows in binary form; `columns` maps names to PostgreSQL types. Making a row must not query."""
    statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT BINARY)").format(
        sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, columns))
    )
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for dumper in DUMPERS:
            cursor.adapters.register_dumper(None, dumper)
        with cursor.copy(statement) as copy:
            copy.set_types(list(columns.values()))
            for row in rows:
                copy.write_row(row)


def copy_rows(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """`copy_into` a model's table. JSON fields take plain values, and foreign keys take ids."""
    known = {field.name: field for field in model._meta.concrete_fields}
    columns = {str(known[name].column): str(known[name].db_type(connection)).split("(")[0] for name in fields}
    copy_into(model._meta.db_table, columns, rows)


def reserve_ids(model: type[models.Model], count: int) -> list[int]:
    """Primary keys for rows that others must refer to before they are copied in."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [model._meta.db_table])
        cursor.execute("SELECT array_agg(nextval(%s)) FROM generate_series(1, %s)", [cursor.fetchone()[0], count])
        return cursor.fetchone()[0] or []


def select(query: str, parameters: Sequence[Any] | Mapping[str, Any]) -> list[Any]:
    """All rows of a query. The ORM would send large parameters and results as text, at several times the cost."""
    connection.ensure_connection()
    with connection.wrap_database_errors, Cursor(connection.connection) as cursor:
        return cursor.execute(query, parameters, binary=True, prepare=False).fetchall()


def execute(statement: str, parameters: Sequence[Any] | Mapping[str, Any]) -> int:
    """As `select`, for a statement that gives no rows. Says how many it changed."""
    connection.ensure_connection()
    with connection.wrap_database_errors, Cursor(connection.connection) as cursor:
        return cursor.execute(statement, parameters, prepare=False).rowcount


def analyse(model: type[models.Model], *columns: str) -> None:
    """Tell the planner about rows just copied in; until then it takes a new corpus or run for a handful of rows."""
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    with connection.cursor() as cursor:
        cursor.execute(sql.SQL("ANALYZE (SKIP_LOCKED) {} ({})").format(sql.Identifier(model._meta.db_table), names))
