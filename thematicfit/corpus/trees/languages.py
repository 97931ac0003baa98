"""The few words of a language that the rules need, where a file's features do not mark them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    relatives: tuple[str, ...] = ()
    agent_prepositions: tuple[str, ...] = ()  # for schemes with no label for a passive's agent
    prefixes_particles: bool = False  # aufschneiden, as against give_up


ENGLISH = Language(
    relatives=("who", "whom", "whose", "which", "that", "when", "where", "why"),
    agent_prepositions=("by",),
)
GERMAN = Language(
    relatives=(
        *("der", "die", "das", "dem", "den", "denen", "deren", "dessen"),
        *("welcher", "welche", "welches", "welchem", "welchen", "was", "wo"),
    ),
    agent_prepositions=("von",),
    prefixes_particles=True,
)

# Penn and TreeTagger tag these as nouns.
ENGLISH_PRONOUNS = tuple(
    a + b for a in ("any", "every", "no", "some") for b in ("body", "one", "thing")
)


def find_language(code: str) -> Language:
    return {"en": ENGLISH, "de": GERMAN}.get(code, Language())
