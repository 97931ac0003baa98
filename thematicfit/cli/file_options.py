"""The options that say how to read a table."""

import click

from thematicfit.cli.options import INPUT_FILE, together

READING = ("columns", "encoding", "sheet", "header", "quotes")
reading_options = together(
    click.option(
        "--columns",
        metavar="LIST",
        help="The columns in order (verb,-,filler), or their names (verb=Verbo,filler=Nome).",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        default="utf-8",
        show_default=True,
        help="The encoding of a text file, such as latin-1.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet, for a workbook that has several."),
    click.option("--header", type=int, metavar="LINE", help="The header's line, or 0 for none."),
    click.option(
        "--quotes",
        type=bool,
        metavar="yes|no",
        default=None,
        help="Whether quotation marks enclose cells, or are text.",
    ),
)
decimal_option = click.option("--decimal", metavar=".|,", help="The decimal mark of the numbers.")
table_options = together(
    click.option("--role", metavar="ROLE", help="The role, for a file that has no role column."),
    reading_options,
)
file_options = together(
    click.option(
        "--file",
        type=INPUT_FILE,
        help="A table of items (such as csv or xlsx; - reads stdin), printed with scores added.",
    ),
    table_options,
)
