"""python -m fitting.report_events DATA --model demo"""

from pathlib import Path

import click
import pandas as pd

from fitting import data as sets
from fitting.argument_rows import treebank_rows
from fitting.fit_events import DTFIT, as_arrays
from thematicfit import Store
from thematicfit.cli.options import pass_store
from thematicfit.evaluation.studies.stored import Source
from thematicfit.query.frames import to_frame
from thematicfit.store.queries import rows_of

# Model-labelled pairs of a plausible and an implausible event. No weight is fitted on them.
PAIRS_FILE = Path(__file__).with_name("event_pairs.tsv")


@click.command()
@sets.data_argument
@sets.model_option
@pass_store
def main(store: Store, data: Path, name: str | None) -> None:
    """Print the figures for whole events. DATA holds judgments/ and corpus/conllu/."""
    model, folder = store.model(name).pinned(), data / "judgments"
    rated: dict[str, Source] = {
        part: folder / "dtfit" / f"TypicalityRatings_{part}.sentences" for part in DTFIT
    }
    contrasts = pd.read_csv(PAIRS_FILE, sep="\t").groupby("contrast")
    own = {str(contrast): rows for contrast, rows in contrasts}
    paired = {**rated, "Bicknell": folder / sets.BICKNELL, **own}
    for datasets, figure in ((rated, "spearman"), (paired, "accuracy")):
        result = model.evaluate(
            datasets,
            measure="plausibility",
            combine=["event", "none"],
            pairs=datasets is paired,
            save=False,
        )
        columns = ["dataset", "combine", figure, "low", "high", "scored", "items"]
        click.echo(f"{result[columns].round(3).to_string(index=False)}\n")

    rows = treebank_rows(data, ["dev"])
    rows = rows[rows["event"].duplicated(keep=False)].assign(
        event=lambda r: r["event"].factorize()[0]
    )
    with store.database.reading() as connection:
        events = to_frame(rows_of(connection, "event_plausibility_many", **as_arrays(rows, model)))
    ratings = events["plausibility"].dropna()
    click.echo(
        f"Real events of several arguments: {len(ratings):,} of {len(events):,} rated, "
        f"{(ratings < 2.5).mean():.1%} under 2.5, median {ratings.median():.1f}"
    )


if __name__ == "__main__":
    main()
