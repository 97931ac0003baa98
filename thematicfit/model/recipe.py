"""A recipe: every choice behind a corpus and its model."""

from dataclasses import asdict, dataclass, field
from typing import Any

from thematicfit.corpus.trees.path_patterns import CONTEXTS
from thematicfit.roles import ROLE_ALIASES, ROLE_RELATIONS

BASES = ("word", "relation")
DEFAULT_K = 50
_CORE_ROLES = ("agent", "patient")

Names = tuple[str, ...]


@dataclass(frozen=True)
class Recipe:
    """None leaves a choice to the kind of corpus. In a model's recipe it means: does not apply."""

    language: str = "en"
    particles: bool = False
    names: bool = False
    paths: bool = False
    window: int | None = None
    context: str | Names | None = None  # a specification's name, or patterns
    path_value: str | None = None
    basis: str | None = None  # without one, the features are made of the roles' relations
    dimensions: int | None = None  # 0 keeps all
    min_count: float = 20
    weighting: str | None = None
    plausibility: bool = True
    k: tuple[int, ...] = (DEFAULT_K,)
    store_settings: Names = ()
    roles: dict[str, Names] = field(default_factory=lambda: dict(ROLE_RELATIONS))
    settings: dict[str, Names] = field(default_factory=dict)
    default_settings: dict[str, Names] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """As JSON would hold it, and such that read_recipe gives this recipe back."""
        values = {key: value for key, value in asdict(self).items() if value is not None}
        values["roles"] = dict.fromkeys(ROLE_RELATIONS, ()) | self.roles
        plain: dict[str, Any] = _plain(values)
        return plain

    @property
    def patterns(self) -> Names:
        """The paths that make up a word's context."""
        return CONTEXTS[self.context] if isinstance(self.context, str) else self.context or ()

    @property
    def role_relations(self) -> Names:
        return union(*self.roles.values())

    @property
    def two_way_relations(self) -> Names:
        """The relations that also give the head a feature."""
        return union(*(self.roles.get(role, ()) for role in _CORE_ROLES))

    @property
    def setting_relations(self) -> dict[str, Names]:
        """The relations whose features take part in each setting."""
        if self.basis:
            return {"all": ()}
        core = self.two_way_relations
        others = tuple(relation for relation in self.role_relations if relation not in core)
        named = {"so": core, "prep": others} | self.settings
        everything = union(self.role_relations, *named.values())
        return {name: parts for name, parts in named.items() if parts} | {"all": everything}

    def default_setting(self, role: str) -> str:
        if self.basis:
            return "all"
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


def union(*groups: Names) -> Names:
    return tuple(dict.fromkeys(name for group in groups for name in group))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(value) if isinstance(value, tuple) else value
