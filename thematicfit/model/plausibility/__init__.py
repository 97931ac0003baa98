"""The build stage behind the measure `plausibility`."""

from collections.abc import Callable, Collection

from thematicfit.corpus.corpus import Corpus
from thematicfit.model.model import ModelData

# Reads the triples of some relations, or of all, from the corpus that the fillers came from.
ReadCorpus = Callable[[Collection[str] | None], Corpus]


def with_plausibility(model: ModelData, read_corpus: ReadCorpus) -> ModelData:
    return model
