"""Published rating sets, fetched on first use. The package itself contains none of them."""

import hashlib
import os
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from thematicfit.errors import ThematicFitError
from thematicfit.home import home
from thematicfit.progress import log
from thematicfit.store.transfer.files import drafts

PUBLIC_COPY = (
    "https://raw.githubusercontent.com/MughilM/RW-Eng-v3-src/"
    "2eaa8cb8bd659b8cdd0f56c77eb5378109e2bb6b/event_rep/evaluation/task_data"
)
MIRROR_VARIABLE = "THEMATICFIT_DATASETS_URL"
LICENCE = "CC BY-NC-SA 4.0, as stated by the repository that holds this copy"
_MAX_BYTES = 1_000_000
_TIMEOUT_SECONDS = 20
_FERRETTI = (
    "Ferretti, McRae & Hatherell (2001). Integrating verbs, situation schemas, and thematic role "
    "concepts. Journal of Memory and Language 44(4)"
)


@dataclass(frozen=True)
class Dataset:
    name: str
    title: str
    file: str
    sha256: str
    citation: str


DATASETS = {
    dataset.name: dataset
    for dataset in (
        Dataset(
            "pado",
            "Padó",
            "pado.csv",
            "c635998e05ab0db63a7e62636f6415a95848a2094c863428eb1fb360be91baf8",
            "U. Padó (2007). The integration of syntax and semantic plausibility in a "
            "wide-coverage model of human sentence processing. PhD thesis, Saarland University",
        ),
        Dataset(
            "mcrae",
            "McRae",
            "mcrae.csv",
            "e9341d85e61bc7a8d725731726ad0a9beefe85ea9095d5cf987fb6a8bb02eeb0",
            "McRae, Spivey-Knowlton & Tanenhaus (1998). Modeling the influence of thematic fit "
            "(and other constraints) in on-line sentence comprehension. Journal of Memory and "
            "Language 38(3)",
        ),
        Dataset(
            "instruments",
            "Instruments",
            "ferretti_instrument.csv",
            "df3e2ac6f7a1dcba9036ae920b6a5136a8f9e54a939cbb86a20077dac1bce61d",
            _FERRETTI,
        ),
        Dataset(
            "locations",
            "Locations",
            "ferretti_location.csv",
            "0cd2fa2e7264d446bc6a499a9da6ec812d9c0c9bc24cf553d8c8ec6a9cac0665",
            _FERRETTI,
        ),
        Dataset(
            "bicknell",
            "Bicknell",
            "bicknell.csv",
            "d11a21f5de414253cad686fdb18f1c0361c30781e1396bf35f19f598946ee4cd",
            "Bicknell, Elman, Hare, McRae & Kutas (2010). Effects of event knowledge in "
            "processing verbal arguments. Journal of Memory and Language 63(4)",
        ),
    )
}


def identify(checksum: str) -> Dataset | None:
    """The published set that a file is a copy of, whatever it is called."""
    return next((dataset for dataset in DATASETS.values() if dataset.sha256 == checksum), None)


def fetch(dataset: Dataset) -> Path:
    """The path of a checked copy, downloaded if there is none."""
    path = home() / "datasets" / dataset.file
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == dataset.sha256:
        return path
    url = f"{(os.environ.get(MIRROR_VARIABLE) or PUBLIC_COPY).rstrip('/')}/{dataset.file}"
    by_hand = (
        f"Get {PUBLIC_COPY}/{dataset.file} elsewhere, then pass its path in place of "
        f"{dataset.name!r}, or save it as {path}."
    )
    log.info("Downloading %s ...", dataset.file)
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            data = response.read(_MAX_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        raise ThematicFitError(f"Cannot download {dataset.file} ({reason}). {by_hand}") from error
    if hashlib.sha256(data).hexdigest() != dataset.sha256:
        raise ThematicFitError(f"The downloaded {dataset.file} has the wrong SHA-256. {by_hand}")

    path.parent.mkdir(parents=True, exist_ok=True)
    with drafts([path], replace=True) as (draft,):
        draft.write_bytes(data)
    return path
