"""The queries of a sync, with their SQL written once. Everything else uses the ORM.

The ORM takes several times as long to compose one of these as the database takes to run it. Values
are still converted by the model's own fields, and so suit either database. Only JSON is not: a
snapshot is long, and pydantic reads and writes it quicker than the standard library.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model
from pydantic_core import from_json, to_json

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """Finds a row. The fields in `without` are deferred, to be fetched if they are used."""

    def __init__(self, model: type[M], where: str, without: Sequence[str] = ()) -> None:
        self._model = model
        self._fields = tuple(it for it in model._meta.concrete_fields if it.attname not in without)
        self._names = [field.attname for field in self._fields]
        self._json = [index for index, it in enumerate(self._fields) if isinstance(it, JSONField)]
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        self._sql = f"SELECT {columns} FROM {model._meta.db_table} WHERE {where}"

    def first(self, *parameters: str | int) -> M | None:
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            row = cursor.fetchone()
        if row is None:
            return None
        values = list(row)
        for index, convert, column in _converters(self):
            values[index] = convert(values[index], column, connection)
        for index in self._json:
            values[index] = from_json(values[index])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


def update(row: Model, names: tuple[str, ...], if_still: Mapping[str, str | int]) -> bool:
    """Save these fields, unless the stored row no longer has the values in `if_still`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(type(row), names, tuple(if_still))
    values = [
        to_json(value).decode()
        if isinstance(field, JSONField)
        else field.get_db_prep_save(value, connection)
        for field, value in ((field, getattr(row, field.attname)) for field in fields)
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, row.pk, *if_still.values()])
        return bool(cursor.rowcount)


@cache
def _converters(lookup: Lookup[Any]) -> list[tuple[int, Callable[..., Any], object]]:
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(field.model._meta.db_table) for field in lookup._fields]
    return [
        (index, convert, column)
        for index, column in enumerate(columns)
        if index not in lookup._json
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]


@cache
def _update_sql(
    model: type[Model], names: tuple[str, ...], conditions: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = " AND ".join(f'"{name}" = %s' for name in ("id", *conditions))
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {where}", fields
