"""The queries of syncs, deals and tables, which every player keeps making, with SQL written once.

The ORM takes several times as long to compose one of these as the database takes to run it. Values
are still converted by the model's own fields, and so suit either database. JSON is the exception:
a snapshot is long, and pydantic reads and writes it quicker than the standard library.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model
from django.db.models.expressions import Col
from pydantic_core import from_json, to_json

M = TypeVar("M", bound=Model)
Parameter = str | int | None


class Lookup(Generic[M]):
    """Finds rows. The fields in `without` are deferred, to be fetched if they are used."""

    def __init__(self, model: type[M], where: str, without: Sequence[str] = ()) -> None:
        self._model = model
        self._fields = tuple(it for it in model._meta.concrete_fields if it.attname not in without)
        self._names = [field.attname for field in self._fields]
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        self._sql = f"SELECT {columns} FROM {model._meta.db_table} WHERE {where}"

    def first(self, *parameters: Parameter) -> M | None:
        return next(iter(self.all(*parameters)), None)

    def all(self, *parameters: Parameter) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = [list(row) for row in cursor.fetchall()]
        for row in rows:
            for index, convert, column in self._converters:
                row[index] = convert(row[index], column, connection)
        return [self._model.from_db(DEFAULT_DB_ALIAS, self._names, row) for row in rows]

    @cached_property
    def _converters(self) -> list[tuple[int, Callable[..., Any], object]]:
        columns = (field.get_col(self._model._meta.db_table) for field in self._fields)
        return [
            (index, convert, column)
            for index, column in enumerate(columns)
            for convert in _converters_for(column)
        ]


def _converters_for(column: Col) -> list[Callable[..., Any]]:
    if isinstance(column.target, JSONField):
        return [lambda text, *_: from_json(text)]
    connection = connections[DEFAULT_DB_ALIAS]
    return [*connection.ops.get_db_converters(column), *column.get_db_converters(connection)]


def update(row: Model, names: tuple[str, ...], if_still: Mapping[str, str | int]) -> bool:
    """Save these fields, unless the stored row no longer has the values in `if_still`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(type(row), names, tuple(if_still))

    def prepared(field: "Field[Any, Any]") -> object:
        value = getattr(row, field.attname)
        if isinstance(field, JSONField):
            return to_json(value).decode()
        return field.get_db_prep_save(value, connection)

    return bool(execute(sql, *map(prepared, fields), row.pk, *if_still.values()))


def value(sql: str, *parameters: Parameter) -> Any:  # noqa: ANN401
    """The first column of the first row, which needs no conversion. None if there is no row."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return next((row[0] for row in cursor.fetchall()), None)


def execute(sql: str, *parameters: Any) -> int:  # noqa: ANN401
    """The number of rows changed."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.rowcount)


@cache
def _update_sql(
    model: type[Model], names: tuple[str, ...], conditions: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = " AND ".join(f'"{name}" = %s' for name in ("id", *conditions))
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {where}", fields
