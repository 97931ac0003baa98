"""Install spaCy's small English model from conda-forge into the Python that runs this script."""

import asyncio
import shutil
import sysconfig
import tempfile
from pathlib import Path

from rattler import Gateway
from rattler.networking import Client
from rattler.package_streaming import download_and_extract

PACKAGE = "spacy-model-en_core_web_sm 3.8.*"


async def unpack(folder: Path) -> None:
    # Only the model's own files: spaCy itself comes with the `parse` extra.
    [records] = await Gateway().query(["conda-forge"], ["noarch"], [PACKAGE], recursive=False)
    newest = max(records, key=lambda record: (record.version, record.build_number))
    await download_and_extract(Client(), newest.url, folder, newest.sha256)


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(unpack(Path(scratch)))
    shutil.copytree(
        Path(scratch, "site-packages"), sysconfig.get_path("purelib"), dirs_exist_ok=True
    )
