"""The export and import jobs."""

from pathlib import Path

from sqlalchemy import Connection

from thematicfit.corpus import cache
from thematicfit.corpus.inputs import checksums, without_folders
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.progress import log, progress
from thematicfit.store import catalogue
from thematicfit.store.catalogue import Entry, Kind
from thematicfit.store.corpora import read_corpus
from thematicfit.store.database import Database
from thematicfit.store.transfer import archive, contents, counts, matrices
from thematicfit.store.transfer.files import drafts, user_path
from thematicfit.store.transfer.matrices import DISSECT_SUFFIXES, Matrix
from thematicfit.tables.text import ending, is_compressed

# Each format, and the endings that choose it. Any other ending is an archive's.
FORMATS = {
    "archive": (".tfit",),
    "scipy": (".npz",),
    "dissect": DISSECT_SUFFIXES,
    "counts": (".tsv", ".csv", ".tab", ".txt", ".parquet"),
}


def export(
    database: Database,
    kind: Kind,
    name: str,
    path: str | Path,
    *,
    format: str | None = None,
    setting: str | None = None,
    replace: bool = False,
) -> None:
    """Write one snapshot of a model or a corpus. `replace` allows overwriting a file."""
    path = user_path(path)
    format = _choose_format(format, path)
    _check_choices(kind, format, setting)
    paths = _dissect_paths(path) if format == "dissect" else [path]
    with database.reading() as connection, drafts(paths, replace=replace) as targets:
        entry = catalogue.get(connection, kind, name)
        if format == "archive":
            contents.save(connection, kind, entry, *targets)
        elif format == "counts":
            with progress("Exporting", entry.n_triples) as advance:
                counts.write_counts(read_corpus(connection, entry), targets[0], advance)
        elif format == "scipy":
            matrices.write_scipy(_matrix(connection, kind, entry, setting), *targets)
        else:
            matrices.write_dissect(_matrix(connection, kind, entry, setting), *targets)
    files = ", ".join(map(str, paths))
    log.info("Exported the %s %r (%s) to %s.", kind, entry.name, entry.fingerprint, files)


def import_file(
    database: Database,
    path: str | Path,
    *,
    name: str | None = None,
    replace: bool = False,
    use: bool = False,
) -> str:
    """Store an archive in one transaction, under its own name unless another is given."""
    with archive.opened(user_path(path)) as source:
        kind, name = source.kind, source.entry["name"] if name is None else name
        if use and kind != "model":
            raise UsageError(f"--use is for a model, and {path} holds a corpus.")
        with database.writing() as connection:
            catalogue.claim(connection, kind, name)
            if (replaced := catalogue.find(connection, kind, name)) and not replace:
                raise ThematicFitError(
                    f"The {kind} {name!r} exists. Give --replace, or choose another --name."
                )
            _hide_folders(source)
            entry = contents.restore(connection, source, name)
            if use:
                catalogue.set_default(connection, name)
            elif kind == "model" and entry.n_slots:
                catalogue.offer_default(connection, name)
    if replaced and kind == "corpus":
        cache.forget(checksums(replaced.inputs), only_text=True)
    catalogue.tidy(database, kind)
    log.info("Imported the %s %r (%s).", kind, name, entry.fingerprint)
    return name


def _hide_folders(source: archive.Archive) -> None:
    """Archives of release 0.1.0 hold the whole paths of the inputs."""
    inputs = source.entry.get("inputs", [])
    # A corpus has one list of files, and a model one for each use of a corpus.
    lists = [use["files"] for use in inputs.values()] if isinstance(inputs, dict) else [inputs]
    for files in lists:
        files[:] = map(without_folders, files)


def matrix(database: Database, model: str, *, setting: str | None = None) -> Matrix:
    with database.reading() as connection:
        return _matrix(connection, "model", catalogue.get_model(connection, model), setting)


def _matrix(connection: Connection, kind: Kind, entry: Entry, setting: str | None) -> Matrix:
    with progress("Reading the matrix"):
        if kind == "corpus":
            return matrices.of_corpus(connection, entry)
        return matrices.of_model(connection, entry, "all" if setting is None else setting)


def _choose_format(named: str | None, path: Path) -> str:
    if named is None:
        suffix = ending(path)
        format = next((name for name, endings in FORMATS.items() if suffix in endings), "archive")
    elif (format := named.strip().lower()) not in FORMATS:
        raise UsageError(f"Unknown format {named!r}. Choose from: {', '.join(FORMATS)}.")
    is_text_table = format == "counts" and ending(path) != ".parquet"
    if is_compressed(path) and not is_text_table:
        raise UsageError(f"Only a .tsv or .csv can be compressed. Leave out {path.suffix}.")
    return format


def _check_choices(kind: Kind, format: str, setting: str | None) -> None:
    if kind not in catalogue.TABLES:
        raise UsageError(f"Cannot export a {kind!r}. Choose from: model, corpus.")
    if kind == "model" and format == "counts":
        raise UsageError(
            "A model holds weights, not counts. Export its corpus to a table, "
            "or the model to a .tfit, .npz or .sm file."
        )
    if setting is not None and (kind != "model" or format == "archive"):
        raise UsageError("--setting is only for a model's matrix, in a .npz or .sm file.")


def _dissect_paths(path: Path) -> list[Path]:
    stem = path.stem if path.suffix.lower() in DISSECT_SUFFIXES else path.name
    return [path.parent / f"{stem}{suffix}" for suffix in DISSECT_SUFFIXES]
