"""The explorer on a port."""

import logging
import socket
from ipaddress import ip_address

from waitress.server import create_server

from thematicfit.errors import ThematicFitError
from thematicfit.web import limits
from thematicfit.web.access.loopback import Loopback
from thematicfit.web.app import create_app
from thematicfit.web.database import LimitedDatabase


class Explorer:
    """Listens from the moment that it is made. Port 0 takes any that is free."""

    def __init__(self, target: str | None, host: str, port: int) -> None:
        listener = _listen(host, port)
        address, port = listener.getsockname()[:2]
        self.loopback = Loopback.of(listener) if ip_address(address).is_loopback else None
        self.database = LimitedDatabase(target)
        name = socket.gethostname() if ip_address(address).is_unspecified else host
        name = address if self.loopback else name
        self.url = f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every wait
        self._server = create_server(
            create_app(self.database, self.loopback),
            sockets=[listener],
            threads=limits.THREADS,
            connection_limit=500,  # a browser opens six
            # Up to here the app refuses with a page of its own, and beyond it waitress does.
            max_request_body_size=10 * limits.UPLOAD_BYTES,
            clear_untrusted_proxy_headers=False,  # the gate looks for them
            ident="thematicfit",
        )

    def run(self) -> None:
        """Answer requests until Ctrl-C."""
        try:
            self._server.run()
        finally:
            self.database.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or "").partition(" (while")[0]
        raise ThematicFitError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None
