"""The first stage: word vectors, and the fillers of each slot."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl

from thematicfit.corpus.labels import LEMMA_AND_POS
from thematicfit.model.blocks import Array, blocks, run_offsets
from thematicfit.model.cells import context_cells, dependency_cells
from thematicfit.model.fillers import FILLERS, frequent_verbs, rank_fillers
from thematicfit.model.matrices import row_sums
from thematicfit.model.recipe import Recipe
from thematicfit.model.space import Space, weigh
from thematicfit.model.spool import Spool
from thematicfit.model.stages.stage import Sources, Stage
from thematicfit.model.triples import has_pos
from thematicfit.progress import progress


@dataclass(frozen=True)
class ModelData:
    recipe: Recipe
    space: Space  # its rows are the words that have a vector; `vector_ids` gives their ids
    words: pl.DataFrame  # id, label, lemma, pos, frequency
    vector_ids: Array
    slots: pl.DataFrame  # id, verb, role, n_seen, n_ranked
    fillers: Spool  # FILLERS; by slot, best first. A verb never spans two frames.

    @property
    def in_feature_roles(self) -> pl.Expr:
        """Totals over several roles take only these rows, so that a further role changes none."""
        features = set(self.recipe.feature_relations)
        relations = enumerate(self.recipe.roles.values())
        return pl.col("role").is_in([role for role, names in relations if features >= set(names)])


def _weigh(sources: Sources) -> ModelData:
    """A recipe without roles gives a model without slots."""
    recipe, read = sources.recipe, sources.read_fillers
    with progress("Weighting"):
        corpus = sources.read_vectors(sources.vector_relations)
        if recipe.basis:
            space = weigh(context_cells(corpus, recipe), corpus.words, recipe)
        else:
            space = weigh(dependency_cells(sources.read_vectors, recipe), corpus.words, recipe)
    words, fillers = _numbered(space.words), Spool(FILLERS, ())
    if recipe.roles:
        with progress("Ranking fillers"):
            corpus, is_verb = read(()), frequent_verbs(read, recipe)
            words = _numbered(pl.concat([space.words, corpus.words.filter(is_verb)]))
            ids = _ids(corpus.words, words)
            # Only verbs join the words without a vector, so every noun of the model has one.
            verbs, nouns = np.where(is_verb, ids, -1), np.where(has_pos(corpus, "n"), ids, -1)
            fillers = Spool(FILLERS, rank_fillers(read, recipe, verbs, nouns))
    slots = pl.concat(map(_slots, chain([FILLERS.to_frame()], fillers))).with_row_index("id")
    return ModelData(recipe, space, words, _ids(space.words, words), slots, fillers)


def _numbered(words: pl.DataFrame) -> pl.DataFrame:
    return (
        words.unique("label", keep="first")
        .sort("label")
        .with_columns(id=pl.int_range(pl.len(), dtype=pl.Int32), **LEMMA_AND_POS)
    )


def _ids(labelled: pl.DataFrame, words: pl.DataFrame) -> Array:
    """The model's id for each label, or -1."""
    matched = labelled.select("label").join(words, on="label", how="left", maintain_order="left")
    return matched["id"].fill_null(-1).to_numpy()


def _slots(fillers: pl.DataFrame) -> pl.DataFrame:
    offsets = run_offsets(fillers["verb"].to_numpy(), fillers["role"].to_numpy())
    ranked_before = np.append(0, np.cumsum(fillers["plmi"].to_numpy() > 0))
    return (
        fillers[offsets[:-1]]
        .select("verb", "role")
        .with_columns(n_seen=np.diff(offsets), n_ranked=np.diff(ranked_before[offsets]))
    )


def _digest(model: ModelData) -> str:
    recipe = model.recipe
    defaults = [recipe.default_setting(role) for role in recipe.roles]
    choices = [recipe.language, recipe.roles, recipe.setting_relations, defaults]
    labels = [model.words["label"].to_list(), model.space.features["label"].to_list()]
    digest = hashlib.sha256(json.dumps([choices, labels]).encode())
    weights = model.space.by_word
    for integers in chain([model.vector_ids, model.space.offsets], weights.pieces("feature")):
        digest.update(integers.astype("<i8").data)
    for piece in weights.pieces("weight"):
        digest.update(piece.data)
    digest.update(model.words["frequency"].to_numpy().data)
    for name in ("verb", "filler", "count", "plmi", "role"):  # the relation decides no score
        for piece in model.fillers.pieces(name):
            digest.update(piece.data)
    return digest.hexdigest()


def _settings(model: ModelData) -> Iterator[pl.DataFrame]:
    yield pl.DataFrame({"name": list(model.recipe.setting_relations)}).with_row_index("id")


def _roles(model: ModelData) -> Iterator[pl.DataFrame]:
    recipe = model.recipe
    settings, spellings = list(recipe.setting_relations), recipe.spellings()
    for role, (name, relations) in enumerate(recipe.roles.items()):
        row = {
            "id": role,
            "name": name,
            "relations": list(relations),
            "spellings": list(spellings[name]),
            "setting": settings.index(recipe.default_setting(name)),
        }
        yield pl.DataFrame([row])


def _words(model: ModelData) -> pl.DataFrame:
    norms = np.full(model.words.height, np.nan)
    for rows, vectors in model.space.vectors():
        norms[model.vector_ids[rows]] = np.sqrt(row_sums(vectors, power=2))
    return model.words.with_columns(norm=pl.Series(norms, nan_to_null=True))


def _filler_rankings(model: ModelData) -> Iterator[pl.DataFrame]:
    if not model.slots.height:
        return
    has_several = pl.Series([len(relations) > 1 for relations in model.recipe.roles.values()])
    columns = ("filler", "plmi", "count", "relation")
    with progress("Storing filler rankings"):
        done = 0
        for fillers in model.fillers:
            slots = _slots(fillers)
            rows = blocks(
                "slot",
                np.arange(done, done + slots.height),
                slots["n_seen"].to_numpy(),
                **{f"{name}s": fillers[name].to_numpy() for name in columns},
            )
            role = model.slots["role"].gather(rows["slot"])
            yield rows.with_columns(pl.when(has_several.gather(role)).then("relations"))
            done += slots.height


CORE = Stage[ModelData](
    "core",
    1,
    (),
    _weigh,
    {
        "settings": _settings,
        "roles": _roles,
        "words": lambda model: [_words(model)],
        "features": lambda model: [model.space.features.with_row_index("id")],
        "slots": lambda model: [model.slots],
        "filler_rankings": _filler_rankings,
    },
    _digest,
)
