"""The record of the files behind a corpus, which keeps any of them from counting twice."""

from collections.abc import Sequence
from typing import Any

from thematicfit.corpus.counting import Job
from thematicfit.corpus.formats import PARQUET
from thematicfit.errors import InputError

RELOAD = "Load all of the corpus's files again with --replace."


class KnownInputs:
    """The files that a corpus holds, by path and by content."""

    def __init__(self, inputs: Sequence[dict[str, Any]]) -> None:
        self._by_path = {known["path"]: known for known in inputs}
        self._by_content = {known["checksum"]: known for known in inputs}

    def admit(self, job: Job, checksum: str) -> bool:
        """Whether the file's content is new. From now on it is known."""
        new = describe_input(job, checksum)
        if not job.file.is_copy and self._by_path.get(new["path"], new)["checksum"] != checksum:
            raise InputError(job.file.name, None, "it has changed since it was loaded", RELOAD)
        known = self._by_content.setdefault(checksum, new)
        for choice in ("format", "encoding"):
            if known[choice] != new[choice] and PARQUET.name not in (
                known["format"],
                new["format"],
            ):
                cause = f"the same content was loaded with the {choice} {known[choice]}"
                raise InputError(job.file.name, None, cause, RELOAD)
        return known is new


def describe_input(job: Job, checksum: str) -> dict[str, Any]:
    path = job.file.name if job.file.is_copy else str(job.file.path)
    return {
        "path": path.encode(errors="backslashreplace").decode(),
        "checksum": checksum,
        "format": job.format.name,
        "encoding": job.encoding,
    }
