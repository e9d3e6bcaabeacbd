"""Copying every row from one database to another, of either kind.

The tables are those that the source's migrations describe, so a new model needs nothing here.
"""

import contextlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

ROWS_AT_ONCE: Final = 500
LOCK_TRIES: Final = 150


@contextlib.contextmanager
def scratch(path: Path) -> Iterator[Database]:
    """An SQLite file that nothing else has open, and that is worthless after a crash."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    alias = str(path)
    filled = connections.configure_settings({DEFAULT_DB_ALIAS: given})
    connections.settings[alias] = filled[DEFAULT_DB_ALIAS]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def upgrade(database: Database) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def copy_schema(source: Database, target: Database) -> None:
    """Give an empty database the source's tables, which may be an earlier release's."""
    applied = list(MigrationLoader(source).applied_migrations)
    executor = MigrationExecutor(target)
    in_order = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in in_order if (step[0].app_label, step[0].name) in applied]
    executor.migrate(applied, plan)


def lock_all(database: Database) -> None:
    """Keep other writers out until this transaction ends. On SQLite, they are out already."""
    if database.vendor != "postgresql":
        return
    tables = ", ".join(database.ops.quote_name(model._meta.db_table) for model in _models(database))
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            # A request may hold one table and want another, so give way rather than deadlock.
            with transaction.atomic(database.alias), database.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '200ms'")
                cursor.execute(f"LOCK TABLE {tables}")
            return
        except OperationalError:
            if not tries_left:
                raise


def replace_all(source: Database, target: Database) -> None:
    """Call it in a transaction of the target's. Both must be at the same migration."""
    models = _models(source)
    with target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [it._meta.db_table for it in models]):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        # A rollback would not undo the next step, so any failure must come before it.
        target.check_constraints()
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _models(database: Database) -> list[type[Model]]:
    loader = MigrationLoader(database)
    state = loader.project_state(list(loader.applied_migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _copy_table(model: type[Model], source: Database, target: Database) -> None:
    """Not by `bulk_create`, which would stamp the time on fields that ask for it."""
    fields = [it for it in model._meta.local_fields if isinstance(it, Field) and not it.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(it.attname for it in fields)).iterator(ROWS_AT_ONCE)
    )
    with target.cursor() as cursor:
        while some := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(insert, some)
