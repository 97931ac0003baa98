"""Many queries over several connections, all on one snapshot."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from psycopg import sql
from sqlalchemy import Connection, text

from thematicfit.store.database import Database, driver

Task = TypeVar("Task")
Result = TypeVar("Result")


def read_each(
    database: Database,
    query: Callable[[Connection, Task], Result],
    tasks: Sequence[Task],
    connections: int,
) -> list[Result]:
    """`query` for each task, in order. A model replaced meanwhile never mixes into the answer."""
    with database.reading() as leader:
        if connections < 2 or len(tasks) < 2:
            return [query(leader, task) for task in tasks]
        snapshot = leader.scalar(text("SELECT pg_export_snapshot()"))

        def follow(task: Task) -> Result:
            with database.reading() as follower:
                follower.begin()
                driver(follower).execute(sql.SQL("SET TRANSACTION SNAPSHOT {}").format(snapshot))
                return query(follower, task)

        with ThreadPoolExecutor(connections) as pool:
            return list(pool.map(follow, tasks))
