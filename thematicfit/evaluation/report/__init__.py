"""The HTML report. `page` and `plots` know nothing of any experiment; the rest fill them."""

from importlib.util import find_spec
from pathlib import Path

from thematicfit.errors import ThematicFitError, UsageError

FIGURE_FORMATS = ("svg", "pdf", "png")


def check_request(report: Path | None, figure_format: str) -> None:
    """Refuse a report that cannot be written, before the work that goes into it."""
    if not (find_spec("matplotlib") and find_spec("jinja2")):
        raise ThematicFitError("Reports need an extra: pip install 'thematicfit[report]'.")
    if figure_format not in FIGURE_FORMATS:
        raise UsageError(f"Unknown format {figure_format!r}. Use {', '.join(FIGURE_FORMATS)}.")
    # This also keeps a slip such as `--report ratings.csv` from overwriting data.
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"The report's name must end in .html, but is {str(report)!r}.")
    if report and not report.parent.is_dir():
        raise UsageError(f"There is no folder {str(report.parent)!r} for the report.")
