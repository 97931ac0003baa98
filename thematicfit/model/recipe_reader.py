"""Reading and checking a recipe, from TOML or from keywords."""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from thematicfit.corpus.trees import path_patterns
from thematicfit.corpus.trees.window import MAX_WINDOW
from thematicfit.errors import InputError, UsageError
from thematicfit.model.association import WEIGHTINGS
from thematicfit.model.path_values import PATH_VALUES
from thematicfit.model.recipe import BASES, DEFAULT_K, Names, Recipe, union
from thematicfit.roles import CURATED, ROLE_RELATIONS

RecipeSource = Recipe | str | Path | Mapping[str, Any] | None


def read_recipe(source: RecipeSource, base: Recipe | None = None, **choices: Any) -> Recipe:
    """`base` or the default, changed by a TOML file or a mapping, and then by any `choices`."""
    recipe = _read(source, base or Recipe())
    return _updated(recipe, {key: value for key, value in choices.items() if value is not None})


def _read(source: RecipeSource, base: Recipe) -> Recipe:
    if source is None:
        return base
    if isinstance(source, Recipe):
        return _updated(Recipe(), source.to_dict())
    if isinstance(source, Mapping):
        return _updated(base, source)
    try:
        return _updated(base, tomllib.loads(Path(source).read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise InputError(str(source), None, str(error.strerror), "Check the path.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(str(source), None, str(error), "A recipe is a UTF-8 TOML file.") from None
    except UsageError as error:
        raise UsageError(f"{source}: {error}") from None


def _updated(recipe: Recipe, changes: Mapping[str, Any]) -> Recipe:
    """Roles and settings that are not named stay."""
    for key, value in changes.items():
        if key not in _READERS:
            hint = "Put it under [roles]." if key in ROLE_RELATIONS else _choose(_READERS)
            raise UsageError(f"Unknown recipe key {key!r}. {hint}")
        new = _READERS[key](key, value)
        if isinstance(new, dict):
            # In one order whatever the source, because ids and fingerprints follow from it.
            merged = getattr(recipe, key) | new
            order = union(tuple(ROLE_RELATIONS), tuple(sorted(merged)))
            new = {name: merged[name] for name in order if merged.get(name)}
        recipe = replace(recipe, **{key: new})
    _check(recipe)
    return recipe


def _check(recipe: Recipe) -> None:
    if recipe.paths and recipe.window:
        raise UsageError("A corpus holds either paths or a window. Load one corpus for each.")
    if CURATED in recipe.roles:
        raise UsageError(f"The role {CURATED!r} asks for a curated prototype. Rename yours.")
    if "all" in recipe.settings:
        raise UsageError("The setting 'all' is every feature. Give yours another name.")
    for role, settings in recipe.default_settings.items():
        if role not in recipe.roles:
            raise UsageError(f"Unknown role {role!r}. {_choose(recipe.roles)}")
        if len(settings) > 1:
            raise _wrong(f"default_settings.{role}", list(settings), "one setting")
    for setting in union(recipe.store_settings, *recipe.default_settings.values()):
        if setting not in recipe.setting_relations:
            raise UsageError(f"Unknown setting {setting!r}. {_choose(recipe.setting_relations)}")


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
    return union(tuple(_name(key, item) for item in _several(value)))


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


def _whole(least: int, most: int, key: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise _wrong(key, value, f"a whole number from {least} to {most:,}")
    return value


def _one_of(known: Collection[str], key: str, value: object) -> str:
    if _name(key, value) not in known:
        raise UsageError(f"Unknown {key.replace('_', ' ')} {value!r}. {_choose(known)}")
    return _name(key, value)


def _context(key: str, value: object) -> str | Names:
    """The name of a specification, or patterns."""
    if isinstance(value, str) and len(path_patterns.symbols(value)) == 1:
        return _one_of(path_patterns.CONTEXTS, key, value)
    patterns = tuple(sorted({"".join(pattern.split()) for pattern in _names(key, value)}))
    if not 1 <= len(patterns) <= path_patterns.MAX_PATTERNS:
        raise UsageError(f"{key} must list from 1 to {path_patterns.MAX_PATTERNS} path patterns.")
    path_patterns.templates(patterns)
    return patterns


_READERS: dict[str, Callable[[str, object], Any]] = {
    "language": _language,
    "particles": _flag,
    "names": _flag,
    "paths": _flag,
    "window": partial(_whole, 1, MAX_WINDOW),
    "context": _context,
    "path_value": partial(_one_of, PATH_VALUES),
    "basis": partial(_one_of, BASES),
    "dimensions": partial(_whole, 0, 1_000_000_000),
    "min_count": _min_count,
    "weighting": partial(_one_of, WEIGHTINGS),
    "plausibility": _flag,
    "k": _ks,
    "store_settings": _names,
    "roles": _table,
    "settings": _table,
    "default_settings": _table,
}


def _choose(known: Collection[str]) -> str:
    return f"Choose from: {', '.join(known)}."
