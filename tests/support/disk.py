from django.db import OperationalError, connection


def full_disk():
    """A context in which the database refuses every write. tests/system fills a real disk."""

    def refuse(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    return connection.execute_wrapper(refuse)
