"""thematicfit beside GPT-2, in accuracy and speed, at judging rows and at checking sentences.

python -m benchmarks.language_model DATA

It needs the extra `bench`, and uses the default model. A model named `counts` is scored too.
"""

from pathlib import Path

import thematicfit
from benchmarks.language_model import rows, sentences
from benchmarks.timing import report


def compare_with_gpt2(data: Path) -> None:
    """`data` holds the rating sets in judgments/, and EWT and GUM in corpus/conllu/."""
    from benchmarks.language_model.gpt2 import Gpt2  # only this needs PyTorch

    gpt2 = Gpt2()
    report("GPT-2 computes in", str(gpt2.precision))
    with thematicfit.connect() as store:
        models = [store.model()]
        if "counts" in set(store.models()["name"]) - {models[0].name}:
            models.append(store.model("counts"))
        rows.compare_rows(data, gpt2, models)
        sentences.compare_sentences(data, gpt2, models)
