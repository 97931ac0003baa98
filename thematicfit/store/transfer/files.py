"""The paths that users name, and files that appear whole or not at all."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from thematicfit.errors import InputError


def user_path(path: str | os.PathLike[str]) -> Path:
    """With ~ expanded. Path.expanduser would raise for a name such as Excel's ~$book.xlsx."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextmanager
def drafts(paths: Sequence[Path], *, replace: bool) -> Iterator[list[Path]]:
    """Places to write these files of one folder. They move into it if the block succeeds."""
    try:
        _refuse_taken(paths, replace)
        with TemporaryDirectory(".unfinished", ".thematicfit-", paths[0].parent) as folder:
            written = [Path(folder, path.name) for path in paths]
            yield written
            for draft in written:
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
            _refuse_taken(paths, replace)
            for draft, path in zip(written, paths, strict=True):
                if not replace:
                    path.touch(exist_ok=False)  # of two exports at once, only one gets past this
                draft.replace(path)
    except OSError as error:
        cause = f"it cannot be written ({error.strerror or error})"
        remedy = "Check that its folder exists, that you may write there and that it has room."
        raise InputError(str(paths[0]), None, cause, remedy) from error


def _refuse_taken(paths: Sequence[Path], replace: bool) -> None:
    for path in paths:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise InputError(str(path), None, "this is a folder, link or device", "Name a file.")
        if path.exists() and not replace:
            remedy = "Give --replace to overwrite it, or choose another name."
            raise InputError(str(path), None, "the file exists", remedy)
