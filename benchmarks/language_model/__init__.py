"""thematicfit beside GPT-2, in accuracy and speed, at judging rows and at checking sentences."""

from pathlib import Path

import thematicfit
from benchmarks.language_model import rows, sentences
from benchmarks.timing import COMMAND, process, report


def race(data: Path) -> None:
    """`data` holds the rating sets in judgments/, and EWT and GUM in corpus/conllu/."""
    from benchmarks.language_model.gpt2 import Gpt2  # only this needs the extra `bench`

    process(*COMMAND, "demo")
    process(*COMMAND, "build", "counts", "--corpus", "demo", "--no-norms")
    process(*COMMAND, "use", "demo")
    gpt2 = Gpt2()
    report("GPT-2 computes in", str(gpt2.precision))
    with thematicfit.connect() as store:
        models = [store.model("demo"), store.model("counts")]
        rows.compare_rows(data, gpt2, models)
        sentences.compare_sentences(data, gpt2, models)
