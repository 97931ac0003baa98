"""The errors a user can cause. Each message names the cause and the remedy."""


class ThematicFitError(Exception):
    """Something the user can put right. The command line shows it without a traceback."""


class UsageError(ThematicFitError):
    """A wrong call, such as an unknown role or measure. The command line exits with 2."""


class InputError(ThematicFitError):
    """A file that cannot be read as it is."""

    def __init__(self, source: str, line: int | None, cause: str, remedy: str) -> None:
        # Every part goes to Exception, so that the error survives pickling between workers.
        super().__init__(source, line, cause, remedy)
        self.source, self.line, self.cause, self.remedy = source, line, cause, remedy

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}, line {self.line}"
        return f"{place}: {self.cause}. {self.remedy}"
