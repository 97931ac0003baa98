"""Lets a request in, as whoever runs the explorer or as a login, or turns it away."""

import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Blueprint, Flask, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden, MisdirectedRequest, TooManyRequests, Unauthorized

from thematicfit.store.database import Database
from thematicfit.web import limits
from thematicfit.web.access.logins import Logins, WrongLoginError
from thematicfit.web.access.loopback import Loopback
from thematicfit.web.memory import Memory

SESSION_SECONDS = 12 * 3600
_OPEN_TO_ALL = ("static", "gate.sign_in", "gate.sign_out")
_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
_SENT_BY_PROXIES = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


class Credentials(NamedTuple):
    login: str
    password: str


class Gate:
    """Sets `g.database`, and `g.login`, which is None for whoever runs the explorer."""

    def __init__(self, app: Flask, own: Database, loopback: Loopback | None) -> None:
        self._own, self._loopback, self._logins = own, loopback, Logins(own)
        self._sessions: Memory[Credentials] = Memory(10_000, SESSION_SECONDS)
        self._failures: Memory[int] = Memory(10_000, seconds=60)
        routes = Blueprint("gate", __name__)
        routes.add_url_rule("/sign-in", view_func=self.sign_in, methods=["GET", "POST"])
        routes.add_url_rule("/sign-out", view_func=self.sign_out, methods=["POST"])
        app.register_blueprint(routes)
        app.before_request(self.admit)

    def admit(self) -> ResponseReturnValue | None:
        self._check_host()
        _refuse_cross_site_post()
        if request.endpoint in _OPEN_TO_ALL:
            return None
        if (sent := request.authorization) and sent.type == "basic":
            credentials = Credentials(sent.username or "", sent.password or "")
            g.database, g.login = self._counting_failures(credentials), credentials.login
        elif session := self._sessions.get(_cookie()):
            g.database, g.login = self._logins.database(*session), session.login
        elif self._is_own_user():
            g.database, g.login = self._own, None
        else:
            raise Unauthorized("Sign in with your PostgreSQL login, as in curl --user LOGIN.")
        return None

    def sign_in(self) -> ResponseReturnValue:
        refusal = None
        if request.method == "POST":
            credentials = Credentials(request.form["login"].strip(), request.form["password"])
            try:
                self._counting_failures(credentials)
            except (WrongLoginError, TooManyRequests) as error:
                refusal = error
            else:
                self._sessions.put(token := secrets.token_urlsafe(32), credentials)
                # Only a path of ours: a browser takes //host and /\host for another site.
                return _with_cookie("/" + request.args.get("next", "").lstrip("/\\\t\r\n "), token)
        page = render_template("sign_in.html", refusal=refusal)
        return page, (refusal and refusal.code) or 200

    def sign_out(self) -> ResponseReturnValue:
        self._sessions.forget(_cookie())
        response = redirect(url_for("gate.sign_in"), 303)
        response.delete_cookie(_cookie_name())
        return response

    def _counting_failures(self, credentials: Credentials) -> Database:
        caller = request.remote_addr, credentials.login
        if (self._failures.get(caller) or 0) >= limits.WRONG_PASSWORDS:
            raise TooManyRequests("Too many wrong passwords. Wait a minute, and try again.")
        try:
            return self._logins.database(*credentials)
        except WrongLoginError:
            self._failures.put(caller, (self._failures.get(caller) or 0) + 1)
            raise

    def _check_host(self) -> None:
        """Another site can point a name of its own at loopback, and then read what we answer."""
        host = urlsplit(f"//{request.host}").hostname
        if self._loopback and host not in (*_LOCAL_NAMES, self._loopback.address[0]):
            raise MisdirectedRequest(
                "This explorer answers only as localhost. To share it, start it with --host."
            )

    def _is_own_user(self) -> bool:
        """Never through a proxy, which runs as us but calls on behalf of others."""
        if not self._loopback or any(header in request.headers for header in _SENT_BY_PROXIES):
            return False
        client = request.environ["REMOTE_ADDR"], int(request.environ["REMOTE_PORT"])
        return self._loopback.is_own_user(client)


def _refuse_cross_site_post() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if site := request.headers.get("Sec-Fetch-Site"):
        is_ours = site in ("same-origin", "none")
    else:  # a browser leaves that header out over plain HTTP, and a script sends neither
        is_ours = request.origin is None or request.origin.partition("://")[2] == request.host
    if not is_ours:
        raise Forbidden("This form was sent from another site, so it was not accepted.")


def _cookie_name() -> str:
    """Browsers share cookies between the ports of a host."""
    return f"thematicfit-{request.environ['SERVER_PORT']}"


def _cookie() -> str | None:
    return request.cookies.get(_cookie_name())


def _with_cookie(target: str, value: str) -> ResponseReturnValue:
    response = redirect(target, 303)
    is_https = (request.origin or "").startswith("https:")
    response.set_cookie(_cookie_name(), value, httponly=True, samesite="Lax", secure=is_https)
    return response
