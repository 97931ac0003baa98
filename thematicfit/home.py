"""The folder where thematicfit keeps its private server, caches and data sets."""

import os
from pathlib import Path


def home() -> Path:
    """THEMATICFIT_HOME, or the user's data folder. It may not exist yet."""
    if chosen := os.environ.get("THEMATICFIT_HOME"):
        return Path(chosen).expanduser().absolute()

    from platformdirs import user_data_path

    return user_data_path("thematicfit", appauthor=False)
