"""A recipe: every choice behind a corpus and its model. Users write it as TOML."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from thematicfit.errors import InputError, UsageError
from thematicfit.roles import ROLE_ALIASES, ROLE_RELATIONS

WEIGHTINGS = ("ppmi", "plmi")
DEFAULT_K = 50
_CORE_ROLES = ("agent", "patient")

Names = tuple[str, ...]


@dataclass(frozen=True)
class Recipe:
    language: str = "en"
    particles: bool = False
    names: bool = False
    min_count: float = 20
    weighting: str = "ppmi"
    plausibility: bool = True
    k: tuple[int, ...] = (DEFAULT_K,)
    store_settings: Names = ()
    roles: dict[str, Names] = field(default_factory=lambda: dict(ROLE_RELATIONS))
    settings: dict[str, Names] = field(default_factory=dict)
    default_settings: dict[str, Names] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """As JSON would hold it, and such that read_recipe gives this recipe back."""
        values = asdict(self)
        values["roles"] = dict.fromkeys(ROLE_RELATIONS, ()) | self.roles
        plain: dict[str, Any] = _plain(values)
        return plain

    def updated(self, changes: Mapping[str, Any]) -> "Recipe":
        """This recipe with some choices changed. Roles and settings that are not named stay."""
        values = {item.name: getattr(self, item.name) for item in fields(self)}
        for key, value in changes.items():
            if key not in _READERS:
                hint = "Put it under [roles]." if key in ROLE_RELATIONS else _choose(_READERS)
                raise UsageError(f"Unknown recipe key {key!r}. {hint}")
            new = _READERS[key](key, value)
            if isinstance(new, dict):
                # In one order whatever the source, because ids and fingerprints follow from it.
                merged = values[key] | new
                order = _union(tuple(ROLE_RELATIONS), tuple(sorted(merged)))
                new = {name: merged[name] for name in order if merged.get(name)}
            values[key] = new
        recipe = Recipe(**values)
        recipe._check()
        return recipe

    @property
    def role_relations(self) -> Names:
        return _union(*self.roles.values())

    @property
    def two_way_relations(self) -> Names:
        """The relations that also give the head a feature."""
        return _union(*(self.roles.get(role, ()) for role in _CORE_ROLES))

    @property
    def setting_relations(self) -> dict[str, Names]:
        """The relations whose features take part in each setting."""
        core = self.two_way_relations
        others = tuple(relation for relation in self.role_relations if relation not in core)
        named = {"so": core, "prep": others} | self.settings
        everything = _union(self.role_relations, *named.values())
        return {name: parts for name, parts in named.items() if parts} | {"all": everything}

    def default_setting(self, role: str) -> str:
        if role in self.default_settings:
            return self.default_settings[role][0]
        return "so" if set(self.roles[role]) <= set(self.two_way_relations) else "prep"

    def spellings(self) -> dict[str, Names]:
        """What each role may be called. A name that two roles could claim goes to the first."""
        owner = {role: role for role in self.roles}
        for role, relations in self.roles.items():
            for name in relations if len(relations) == 1 else ():
                owner.setdefault(name, role)
        for role in self.roles:
            for name in ROLE_ALIASES.get(role, ()):
                owner.setdefault(name, role)
        return {role: tuple(n for n in owner if owner[n] == role) for role in self.roles}

    def _check(self) -> None:
        if "all" in self.settings:
            raise UsageError("The setting 'all' is every feature. Give yours another name.")
        for role, settings in self.default_settings.items():
            if role not in self.roles:
                raise UsageError(f"Unknown role {role!r}. {_choose(self.roles)}")
            if len(settings) > 1:
                raise _wrong(f"default_settings.{role}", list(settings), "one setting")
        for setting in _union(self.store_settings, *self.default_settings.values()):
            if setting not in self.setting_relations:
                raise UsageError(f"Unknown setting {setting!r}. {_choose(self.setting_relations)}")


RecipeSource = Recipe | str | Path | Mapping[str, Any] | None


def read_recipe(source: RecipeSource, base: Recipe | None = None) -> Recipe:
    """A recipe from a TOML file or a mapping. What it leaves out is as in `base` or the default."""
    base = base or Recipe()
    if source is None:
        return base
    if isinstance(source, Recipe):
        return Recipe().updated(source.to_dict())
    if isinstance(source, Mapping):
        return base.updated(source)
    try:
        return base.updated(tomllib.loads(Path(source).read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise InputError(str(source), None, str(error.strerror), "Check the path.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(str(source), None, str(error), "A recipe is a UTF-8 TOML file.") from None
    except UsageError as error:
        raise UsageError(f"{source}: {error}") from None


def _wrong(key: str, value: object, wanted: str) -> UsageError:
    return UsageError(f"{key} must be {wanted}, not {value!r}.")


def _flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong(key, value, "true or false")
    return value


def _name(key: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _wrong(key, value, "a name in quotes")
    return value.strip().lower()


def _language(key: str, value: object) -> str:
    code = _name(key, value).replace("_", "-").partition("-")[0]
    return {"english": "en", "eng": "en", "german": "de", "deu": "de"}.get(code, code)


def _several(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple | set | range) else [value]


def _names(key: str, value: object) -> Names:
    return _union(tuple(_name(key, item) for item in _several(value)))


def _table(key: str, value: object) -> dict[str, Names]:
    if not isinstance(value, Mapping):
        raise _wrong(key, value, f'a table: [{key}], then lines like name = ["with"]')
    return {_name(key, name): _names(f"{key}.{name}", parts) for name, parts in value.items()}


def _min_count(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e300:
        raise _wrong(key, value, "a number, 0 or more")
    return value


def _ks(key: str, value: object) -> tuple[int, ...]:
    ks = {DEFAULT_K}
    for k in _several(value):
        if isinstance(k, bool) or not isinstance(k, int) or not 1 <= k <= 1_000_000:
            raise _wrong(key, value, "whole numbers from 1 to 1,000,000")
        ks.add(k)
    return tuple(sorted(ks))


def _weighting(key: str, value: object) -> str:
    if _name(key, value) not in WEIGHTINGS:
        raise UsageError(f"Unknown weighting {value!r}. {_choose(dict.fromkeys(WEIGHTINGS))}")
    return _name(key, value)


_READERS = {
    "language": _language,
    "particles": _flag,
    "names": _flag,
    "min_count": _min_count,
    "weighting": _weighting,
    "plausibility": _flag,
    "k": _ks,
    "store_settings": _names,
    "roles": _table,
    "settings": _table,
    "default_settings": _table,
}


def _choose(known: Mapping[str, object]) -> str:
    return f"Choose from: {', '.join(known)}."


def _union(*groups: Names) -> Names:
    return tuple(dict.fromkeys(name for group in groups for name in group))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(value) if isinstance(value, tuple) else value
