"""A private PostgreSQL that needs no set-up."""

from thematicfit.store.embedded.binaries import find_client
from thematicfit.store.embedded.server import EmbeddedServer, Status

__all__ = ["EmbeddedServer", "Status", "find_client"]
