import click

from benchmarks.language_model import compare_with_gpt2
from fitting.data import data_argument

click.command()(data_argument(compare_with_gpt2))()
