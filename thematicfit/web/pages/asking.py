"""What every page has at hand: the model, the API's answers, and links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, g, request, url_for
from werkzeug.exceptions import GatewayTimeout, TooManyRequests

from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.query.models import StoredModel
from thematicfit.roles import CURATED, ROLE_RELATIONS
from thematicfit.store import listing
from thematicfit.web import limits
from thematicfit.web.api import ENDPOINTS

routes = Blueprint("asking", __name__)


@dataclass(frozen=True)
class Result:
    """One panel of a page. If its question fails, the other panels still show."""

    name: str
    arguments: Mapping[str, Any]
    rows: Sequence[dict[str, Any]] = ()
    notices: Sequence[str] = ()
    sql: str = ""
    error: str = ""

    def twin(self, form: str) -> str:
        """The URL of the same answer as "json" or "csv"."""
        return url_for("api.twin", name=self.name, form=form, **self.arguments)


@routes.app_template_global()
def ask(name: str, of: StoredModel | None = None, **given: object) -> Result:
    """The answer of an endpoint of the API, from the page's model unless `of` is another."""
    endpoint = ENDPOINTS[name]
    given = {key: value for key, value in given.items() if value is not None}
    asked = (of or model()) if endpoint.takes_model else None
    arguments = given | ({"model": asked.key} if asked else {})
    try:
        (table, notices), sql = endpoint.ask(asked or g.database, given)
    except ThematicFitError as error:
        return Result(name, arguments, error=str(error))
    except (GatewayTimeout, TooManyRequests) as error:
        return Result(name, arguments, error=error.description or "")
    return Result(name, arguments, table.records(), notices, sql)


@routes.app_template_global()
def model() -> StoredModel:
    """Looked up for each request, so that the next page follows a replace."""
    if "model" not in g:
        g.model = StoredModel(g.database, argument("model") or None)
    found: StoredModel = g.model
    return found


@routes.app_template_global()
def roles() -> list[str]:
    """The model's roles, the usual ones first."""
    own = set(model().roles.values()) - {CURATED}
    return [role for role in ROLE_RELATIONS if role in own] + sorted(own - set(ROLE_RELATIONS))


@routes.app_template_global()
def link(endpoint: str, **arguments: Any) -> str:
    """A page's URL that keeps the chosen model."""
    kept: dict[str, Any] = {"model": request.args.get("model") or None}
    return url_for(endpoint, **(kept | arguments))


@routes.app_template_global()
def here(**changes: Any) -> str:
    """This page's URL with some parameters changed. None takes one away."""
    kept = [pair for pair in request.args.items(multi=True) if pair[0] not in changes]
    query = urlencode(kept + [pair for pair in changes.items() if pair[1] is not None])
    path = url_for(request.endpoint, **request.view_args or {}) if request.endpoint else "/"
    return f"{path}?{query}" if query else path


@routes.before_app_request
def list_models() -> None:
    """For the header of the page."""
    if "database" in g and request.blueprint != "api":
        g.models = listing.view(g.database, "models").records()


def argument(name: str) -> str:
    value = request.args.get(name, "").strip()
    if len(value) > limits.WORD_CHARACTERS:
        raise UsageError(f"The {name} is longer than {limits.WORD_CHARACTERS} characters.")
    return value


def chosen_role(default: str | None = None) -> str:
    """A role under the model's name for it. A preposition stays as typed."""
    usual = "patient" if "patient" in roles() else next(iter(roles()), "patient")
    typed = argument("role") or default or usual
    return model().roles.get(typed.lower(), typed)
