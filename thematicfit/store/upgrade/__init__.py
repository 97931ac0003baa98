"""Installs and upgrades the schema: Alembic's migrations, then today's views and functions."""

from thematicfit.store.upgrade.run import upgrade
from thematicfit.store.upgrade.script import printable_script

__all__ = ["printable_script", "upgrade"]
