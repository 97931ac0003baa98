"""The process that downloads a conda-forge package: installer.py SPEC PREFIX."""

import asyncio
import shutil
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def download(spec: str, prefix: Path) -> None:
    downloads = prefix / "downloads"
    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
    shutil.rmtree(downloads)


if __name__ == "__main__":
    try:
        asyncio.run(download(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:  # py-rattler's errors have no base class of their own
        sys.exit(str(error))
