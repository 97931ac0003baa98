"""The build job: stored corpora in, a stored model out, in one transaction."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, Unpack

import polars as pl
from sqlalchemy import Connection

from thematicfit.corpus.corpus import ReadCorpus
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.model import corpus_kinds
from thematicfit.model.corpus_kinds import Source
from thematicfit.model.norms.lab import LabNorms, read_lab_norms
from thematicfit.model.recipe import Recipe
from thematicfit.model.recipe_reader import CommonKeys, RecipeSource, read_recipe
from thematicfit.model.stages import Build
from thematicfit.model.stages.core import CORE, ModelData
from thematicfit.model.stages.rankings import STORED_N
from thematicfit.model.stages.stage import Sources
from thematicfit.model.threads import ahead
from thematicfit.model.triples import spooled
from thematicfit.progress import log, progress
from thematicfit.roles import PAPER_ROLES, ROLE_RELATIONS
from thematicfit.store import bulk, catalogue
from thematicfit.store.catalogue import Entry
from thematicfit.store.corpora import read_corpus
from thematicfit.store.database import Database
from thematicfit.tables.typed_formats import Frame
from thematicfit.validation import Text, converted

_FEW_WORDS = 1_000  # a model with fewer misses most of what people ask about

NormsSource: TypeAlias = "str | Path | Frame"


class Building(CommonKeys, total=False):
    """The recipe keys override `recipe`, which overrides the corpus's own."""

    corpus: str | None
    fillers_from: str | None
    recipe: RecipeSource
    # Whether to use role norms, or a lab's own to lay over the packaged ones.
    norms: "bool | NormsSource | Sequence[NormsSource] | None"
    replace: bool
    if_changed: bool
    use: bool


def build(database: Database, name: str, **choices: Unpack[Building]) -> None:
    name = converted("The model's name", name, Text)
    corpus, fillers_from = choices.pop("corpus", None), choices.pop("fillers_from", None)
    replace, if_changed = choices.pop("replace", False), choices.pop("if_changed", False)
    recipe, use = choices.pop("recipe", None), choices.pop("use", False)
    norms = choices.pop("norms", None)
    tables = [] if norms is None or isinstance(norms, bool) else _as_tables(norms)
    asked = {"norms": norms if isinstance(norms, bool) else bool(tables) or None}
    # The command's --settings is a list of those to store, while a recipe's [settings] is a table.
    if isinstance(stored := choices.get("settings"), str | Sequence):
        if choices.get("store_settings"):
            raise UsageError("Give either settings or store_settings.")
        choices["store_settings"], choices["settings"] = stored, None
    with database.writing() as connection:
        catalogue.claim(connection, "model", name)
        corpora = _hold_corpora(connection, corpus or name, fillers_from)
        vectors, fillers = (_describe(connection, entry) for entry in corpora.values())
        chosen = read_recipe(recipe, corpus_kinds.starting_recipe(vectors, fillers))
        unsettled = read_recipe({**choices, **asked}, chosen)
        chosen = corpus_kinds.settle(unsettled, vectors, fillers)
        if not chosen.roles and (fillers_from or choices.get("plausibility")):
            raise UsageError(
                f"The corpus {vectors.name!r} gives no slots, and so no fillers or plausibility. "
                "Give --fillers-from a corpus loaded without --paths or --window."
            )
        if asked["norms"] and not chosen.norms:
            raise UsageError("Role norms serve only plausibility, which this model would not have.")
        labs = tuple(read_lab_norms(table, chosen.spellings()) for table in tables)
        provenance = _provenance(corpora, labs, chosen)
        existing = catalogue.find(connection, "model", name)
        if (
            existing
            and if_changed
            and _fingerprints(existing.inputs) == _fingerprints(provenance["inputs"])
            and corpus_kinds.settle(_as_built(existing, unsettled), vectors, fillers) == chosen
        ):
            log.info("The model %r is up to date.", name)
            if chosen.norms and not existing.recipe.get("norms"):
                log.info("It was built before there were role norms. --replace adds them.")
        elif existing and not (replace or if_changed):
            raise ThematicFitError(
                f"The model {name!r} exists. Give --replace to rebuild it, or choose another name."
            )
        else:
            built = Build(_sources(connection, corpora, vectors, fillers, chosen, labs))
            model = built[CORE]
            _store(connection, name, built, provenance)
            if model.slots["n_ranked"].sum() and not use:
                catalogue.offer_default(connection, name)
            _summarise(name, model)
        if use:
            catalogue.set_default(connection, name)
    catalogue.tidy(database, "model")


def _as_tables(norms: "NormsSource | Sequence[NormsSource]") -> list["Path | Frame"]:
    sources: Sequence[Any] = norms if isinstance(norms, list | tuple) else [norms]
    if not all(isinstance(source, str | Path) or hasattr(source, "columns") for source in sources):
        raise UsageError(f"norms must be True, False, a path or a DataFrame, not {norms!r}.")
    return [Path(source) if isinstance(source, str) else source for source in sources]


def _fingerprints(inputs: Mapping[str, Any]) -> dict[str, str]:
    return {use: source["fingerprint"] for use, source in inputs.items()}


def _as_built(model: Entry, asked: Recipe) -> Recipe:
    """A model's recipe, read so that a key newer than the model has its default.

    So a model from before role norms counts as changed only where they are asked for outright.
    """
    before_norms = {} if asked.norms is None else {"norms": False}
    return read_recipe(before_norms | model.recipe)


def _store(connection: Connection, name: str, built: Build, provenance: Mapping[str, Any]) -> None:
    catalogue.remove(connection, "model", name)
    model = built[CORE]
    entry = {
        "name": name,
        "fingerprint": built.fingerprint(),
        "language": model.recipe.language,
        "n_words": model.space.words.height,
        "n_features": model.space.features.height,
        "n_weights": model.space.n_weights,
        "n_slots": int((model.slots["n_ranked"] > 0).sum()),
        "stored_n": STORED_N,
    }
    model_id = bulk.add_entry(connection, "model", {**entry, **provenance})
    for table, frames in built.take_tables():
        bulk.copy(connection, table, ahead(frames), model_id=model_id)


def _hold_corpora(
    connection: Connection, corpus: str, fillers_from: str | None
) -> dict[str, Entry]:
    names = {"vectors": corpus, "fillers": fillers_from or corpus}
    for name in sorted(set(names.values())):
        catalogue.claim(connection, "corpus", name, shared=True)
    return {use: catalogue.get_corpus(connection, name) for use, name in names.items()}


def _describe(connection: Connection, corpus: Entry) -> Source:
    relations = bulk.read_whole(connection, "corpus_relations", corpus_id=corpus.id)["label"]
    patterns = corpus.options.get("paths", ())
    return Source(corpus.name, read_recipe(corpus.recipe), tuple(relations), tuple(patterns))


def _provenance(
    corpora: dict[str, Entry], labs: Sequence[LabNorms], recipe: Recipe
) -> dict[str, Any]:
    inputs = {
        use: {"fingerprint": entry.fingerprint, "files": entry.inputs}
        for use, entry in corpora.items()
    }
    if labs:
        inputs["norms"] = {
            "fingerprint": "+".join(lab.checksum[:16] for lab in labs),
            "files": [{"path": lab.name, "checksum": lab.checksum} for lab in labs],
        }
    return {
        "corpus": corpora["vectors"].name,
        "fillers_from": corpora["fillers"].name,
        "recipe": recipe.to_dict(),
        "inputs": inputs,
    }


def _sources(
    connection: Connection,
    corpora: dict[str, Entry],
    vectors: Source,
    fillers: Source,
    recipe: Recipe,
    labs: tuple[LabNorms, ...],
) -> Sources:
    relations = corpus_kinds.vector_relations(recipe, vectors)
    if recipe.roles:
        corpus_kinds.required(recipe.role_relations, fillers)
    readers: dict[str, ReadCorpus] = {}
    with progress("Reading the corpus"):
        for entry in {entry.name: entry for entry in corpora.values()}.values():
            gives_fillers = recipe.roles and entry.name == fillers.name
            corpus = read_corpus(connection, entry, None if gives_fillers else relations)
            readers[entry.name] = spooled(corpus)
    return Sources(recipe, readers[vectors.name], readers[fillers.name], relations, labs)


def _summarise(name: str, model: ModelData) -> None:
    space, recipe = model.space, model.recipe
    log.info("Built the model %r, weighted by %s.", name, str(recipe.weighting).upper())
    if recipe.paths:
        context = recipe.context if isinstance(recipe.context, str) else "from the recipe"
        log.info("Context %s, path value %s, basis %s.", context, recipe.path_value, recipe.basis)
    if recipe.path_values:
        own = ", ".join(f"{name} {value:g}" for name, value in recipe.path_values.items())
        log.info("Path values from the recipe: %s.", own)
    beyond = f"beyond --dimensions {recipe.dimensions}, " if recipe.dimensions else ""
    for what, kept, seen, reason in (
        ("words", space.words.height, space.words_seen, "or left with no feature"),
        ("features", space.features.height, space.features_seen, f"{beyond}or left with no word"),
        ("weights", space.n_weights, space.cells_seen, f"{beyond}or of weight 0"),
    ):
        cut = f"{seen - kept:,} cut: under --min-count {recipe.min_count:g}, {reason}"
        log.info("  %s %s kept; %s", f"{kept:>11,}", what, cut)
    if space.words.height < min(_FEW_WORDS, space.words_seen / 2) and recipe.min_count > 1:
        log.warning(
            "The corpus is small for --min-count %g, which leaves %d of its %s words. "
            "Build again with --min-count 1 --replace to keep more.",
            recipe.min_count,
            space.words.height,
            f"{space.words_seen:,}",
        )
    if recipe.roles:
        _summarise_slots(model)
    if recipe.norms:
        log.info("Plausibility also uses model-labelled role norms. --no-norms leaves them out.")


def _summarise_slots(model: ModelData) -> None:
    recipe = model.recipe
    filled = model.slots.filter(pl.col("n_ranked") > 0)
    counts = {role: (filled["role"] == i).sum() for i, role in enumerate(recipe.roles)}
    by_role = ", ".join(f"{count:,} {role}" for role, count in counts.items())
    log.info("  %s slots with a prototype: %s", f"{filled.height:>11,}", by_role)
    for role, relations in recipe.roles.items():
        # Many corpora have only the paper's relations, and did not ask for more.
        if not counts[role] and (role in PAPER_ROLES or relations != ROLE_RELATIONS.get(role)):
            log.warning(
                "The role %s is empty: no verb has a filler by %s. Name the corpus's own "
                "relations in a recipe, or lower --min-count.",
                role,
                ", ".join(relations),
            )
