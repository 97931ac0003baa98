"""Thematic fit inside PostgreSQL: how well does this noun fit this role of this verb?"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from thematicfit.errors import InputError, ThematicFitError, UsageError

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from thematicfit.api.model import Model
    from thematicfit.api.store import Store

__all__ = ["InputError", "Model", "Store", "ThematicFitError", "UsageError", "connect"]


def connect(db: str | Engine | None = None) -> Store:
    """Open the server that `db` or THEMATICFIT_DB names, or else the embedded one."""
    from thematicfit.api.store import Store

    return Store(db or os.environ.get("THEMATICFIT_DB") or None)


def __getattr__(name: str) -> Any:
    # Imported on first use, so that workers and `--help` do not pay for SQLAlchemy.
    if name in ("Model", "Store"):
        from thematicfit.api import store

        return getattr(store, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
