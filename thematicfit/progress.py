"""Progress bars and notices. Both go to stderr, so that stdout holds only results."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Summaries are INFO, which only the command line shows; what a caller must not miss is WARNING.
log = logging.getLogger("thematicfit")

Advance = Callable[[float], None]


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Advance]:
    """Show one stage of a long job: a bar on a terminal, one line in a log."""
    if not (log.isEnabledFor(logging.INFO) and sys.stderr.isatty()):
        log.info("%s ...", description)
        yield lambda _amount: None
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(escape(description.ljust(28)), total=total)
        yield lambda amount: bar.advance(task, amount)
        bar.update(task, total=1, completed=1)
