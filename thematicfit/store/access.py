"""Access levels for existing logins. sql/lab/access.sql says which privileges make up each."""

from psycopg import sql
from sqlalchemy import Connection, text

from thematicfit.errors import UsageError
from thematicfit.progress import log
from thematicfit.store import schema
from thematicfit.store.database import Database, driver
from thematicfit.store.queries import Table, fetch
from thematicfit.store.refusals import AccessError

LEVELS = ("reader", "curator", "maintainer")

_OWNER = """
SELECT pg_get_userbyid(nspowner), pg_has_role(nspowner, 'USAGE')
FROM pg_namespace WHERE nspname = 'thematicfit_store'
"""
_ROLES = r"SELECT rolname, oid FROM pg_roles WHERE rolname NOT LIKE 'pg\_%' ORDER BY 1"
_SET_LEVEL = "SELECT thematicfit_store.set_level(ARRAY[CAST(:role AS oid)::regrole], :level)"
_INHERITED = """
SELECT pg_get_userbyid(login), level FROM thematicfit_store.levels
WHERE login <> CAST(:role AS oid) AND pg_has_role(CAST(:role AS oid), login, 'USAGE')
UNION ALL
SELECT name, level FROM (VALUES ('pg_read_all_data', 'reader'), ('pg_write_all_data', 'maintainer'))
    AS server_wide (name, level)
WHERE pg_has_role(CAST(:role AS oid), name, 'USAGE')
"""


def grant(database: Database, user: str, level: str) -> None:
    """Give a login or a group this level, in place of any that it had."""
    if level not in LEVELS:
        raise UsageError(f"Unknown level {level!r}. Choose from: {', '.join(LEVELS)}.")
    with database.writing() as connection:
        role = _set_level(connection, user, level)
        _let_connect(connection, user, role)


def revoke(database: Database, user: str) -> None:
    """Take all access away. What the login has saved or built stays."""
    with database.writing() as connection:
        _set_level(connection, user, None)


def levels(database: Database) -> Table:
    with database.reading() as connection:
        return fetch(connection, "SELECT login, level FROM thematicfit.access ORDER BY login")


def require_owner(connection: Connection, deed: str) -> str:
    """The owner's name. Refuses a login that lacks the owner's rights."""
    owner, is_owner = connection.execute(text(_OWNER)).one()
    if not is_owner:
        raise AccessError(f"Permission denied: only the owner, {owner}, can {deed}.")
    return str(owner)


def _set_level(connection: Connection, user: str, level: str | None) -> int:
    if user == require_owner(connection, "grant or revoke"):
        raise UsageError(f"{user!r} owns thematicfit in this database, and always has all access.")
    roles: dict[str, int] = dict(fetch(connection, _ROLES).rows)
    if user not in roles:
        raise UsageError(
            f"The server has no login {user!r}. Its administrator can make one with `createuser`. "
            f"It has: {', '.join(roles)}."
        )
    schema.lock(connection)
    connection.execute(text(_SET_LEVEL), {"role": roles[user], "level": level})
    _warn_of_more(connection, user, roles[user], level)
    return roles[user]


def _warn_of_more(connection: Connection, user: str, role: int, level: str | None) -> None:
    ladder = (None, *LEVELS, "owner")
    inherited = fetch(connection, _INHERITED, role=role).rows
    group, highest = max(inherited, key=lambda row: ladder.index(row[1]), default=(None, None))
    if ladder.index(highest) > ladder.index(level):
        log.warning(
            "%r still has the access of the level %s, through the rights of %r. "
            "The server's administrator can end that.",
            *(user, highest, group),
        )


def _let_connect(connection: Connection, user: str, role: int) -> None:
    """A login needs CONNECT of its own where the administrator has revoked it from PUBLIC."""
    query = "SELECT has_database_privilege(CAST(:role AS oid), current_database(), 'CONNECT')"
    if not connection.scalar(text(query), {"role": role}):
        names = map(sql.Identifier, (connection.scalar(text("SELECT current_database()")), user))
        driver(connection).execute(sql.SQL("GRANT CONNECT ON DATABASE {} TO {}").format(*names))
