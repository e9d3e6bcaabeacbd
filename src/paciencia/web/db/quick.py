"""The few queries that every player keeps making, with their SQL written once.

The ORM takes ten times as long to compose one of these as the database takes to run it. What goes
in and comes out is still converted by the model's own fields, and so suits either database.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)
Parameter = str | int | None


class Lookup(Generic[M]):
    """Finds rows. The fields in `without` are deferred, to be fetched if they are used."""

    def __init__(self, model: type[M], where: str, without: Sequence[str] = ()) -> None:
        self._model = model
        self._fields = [it for it in model._meta.concrete_fields if it.attname not in without]
        self._names = [field.attname for field in self._fields]
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        self._sql = f"SELECT {columns} FROM {model._meta.db_table} WHERE {where}"
        self._converters: list[tuple[int, Callable[..., Any], object]] | None = None

    def one(self, *parameters: Parameter) -> M | None:
        return next(iter(self.all(*parameters)), None)

    def all(self, *parameters: Parameter) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            return [self._instance(row, connection) for row in cursor.fetchall()]

    def _instance(self, row: Sequence[object], connection: BaseDatabaseWrapper) -> M:
        if self._converters is None:
            self._converters = self._find_converters(connection)
        values = list(row)
        for index, convert, column in self._converters:
            values[index] = convert(values[index], column, connection)
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    def _find_converters(
        self, connection: BaseDatabaseWrapper
    ) -> list[tuple[int, Callable[..., Any], object]]:
        columns = [field.get_col(self._model._meta.db_table) for field in self._fields]
        return [
            (index, convert, column)
            for index, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]


def count(model: type[Model], where: str, *parameters: Parameter) -> int:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {model._meta.db_table} WHERE {where}", parameters)
        return int(cursor.fetchone()[0])


def add_one(rows: Sequence[M], column: str) -> None:
    """To a column of each of these rows, whatever it holds by now."""
    if rows:
        table, keys = rows[0]._meta.db_table, ", ".join(["%s"] * len(rows))
        sql = f"UPDATE {table} SET {column} = {column} + 1 WHERE id IN ({keys})"
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [row.pk for row in rows])


def update(row: Model, names: tuple[str, ...], if_still: Mapping[str, str | int]) -> bool:
    """Save these fields, unless the stored row no longer has the values in `if_still`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(type(row), names, tuple(if_still))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, row.pk, *if_still.values()])
        return bool(cursor.rowcount)


@cache
def _update_sql(
    model: type[Model], names: tuple[str, ...], conditions: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = " AND ".join(f'"{name}" = %s' for name in ("id", *conditions))
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {where}", fields
