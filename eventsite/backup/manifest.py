from django.apps import apps
from msgspec import Struct
from psycopg import sql

MANIFEST = "manifest.json"


class Table(Struct):
    name: str
    columns: list[str]

    def copy(self, direction: str) -> sql.Composed:
        columns = sql.SQL(", ").join(map(sql.Identifier, self.columns))
        return sql.SQL("COPY {} ({}) {} (FORMAT binary)").format(sql.Identifier(self.name), columns, sql.SQL(direction))


class Manifest(Struct):
    migrations: list[tuple[str, str]]  # Each app's last.
    tables: list[Table]
    sequences: dict[str, int]  # So that the id of something deleted is not given out again.


def site_tables() -> list[Table]:
    return [
        Table(meta.db_table, [str(field.column) for field in meta.local_concrete_fields if not field.generated])
        for meta in (model._meta for model in apps.get_models(include_auto_created=True))
        if meta.managed and not meta.proxy
    ]
