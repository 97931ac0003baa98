"""Every question that users can ask of the default model, through SQL, Python and the shell."""

import shlex
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import psycopg

import thematicfit
from benchmarks.timing import COMMAND, best_of, process, query, report
from benchmarks.workload import BATCH, ONE_CORE, fit_many


class Item(NamedTuple):
    verb: str
    role: str
    filler: str
    other_role: str
    other: str  # a second noun, which fills other_role


class Question(NamedTuple):
    sql: str  # a call, with an Item's fields as parameters
    python: Callable[[thematicfit.Model, Item], Any] | None = None
    command: str = ""  # with an Item's fields in braces
    model: str | None = None  # where the default one will not do


_ITEM, _ROW = "%(verb)s, %(role)s, %(filler)s", "{verb} {role} {filler}"
_EVENT = "%(verb)s, ARRAY[%(role)s, %(other_role)s], ARRAY[%(filler)s, %(other)s]"
_ARGUMENTS = "{verb} {role}={filler} {other_role}={other}"
_BY_RATING = "measure => 'plausibility'"


def _event(item: Item) -> tuple[str, dict[str, str]]:
    return item.verb, {item.role: item.filler, item.other_role: item.other}


QUESTIONS = (
    Question(f"fit({_ITEM})", lambda m, i: m.fit(*i[:3]), f"score {_ROW}"),
    Question(f"plausibility({_ITEM})", lambda m, i: m.plausibility(*i[:3]), f"plausibility {_ROW}"),
    Question(f"judge({_ITEM})", lambda m, i: m.judge(*i[:3]), f"judge {_ROW}"),
    Question(f"explain_fit({_ITEM})", lambda m, i: m.explain(*i[:3]), f"explain {_ROW}"),
    Question(
        f"explain_fit({_ITEM}, {_BY_RATING})",
        lambda m, i: m.explain(*i[:3], measure="plausibility"),
        f"explain {_ROW} --measure plausibility",
    ),
    Question(
        f"fit_given({_ITEM}, %(other_role)s, %(other)s)",
        lambda m, i: m.fit_given(*i),
        f"score {_ROW} --given {{other_role}}={{other}}",
    ),
    Question(
        f"event_plausibility({_EVENT})",
        lambda m, i: m.event_plausibility(*_event(i)),
        f"event {_ARGUMENTS}",
    ),
    Question(
        f"explain_event({_EVENT})",
        lambda m, i: m.explain_event(*_event(i)),
        f"event {_ARGUMENTS} --explain",
    ),
    Question(
        "best_fillers(%(verb)s, %(role)s)",
        lambda m, i: m.suggest(*i[:2], measure="wo"),
        "suggest {verb} {role} --measure wo",
    ),
    Question(
        f"best_fillers(%(verb)s, %(role)s, {_BY_RATING})",
        lambda m, i: m.suggest(*i[:2], measure="plausibility"),
        "suggest {verb} {role} --measure plausibility",
    ),
    Question(
        "filler_rankings WHERE model = %(model)s AND verb = %(verb)s AND role = %(role)s"
        " AND rank <= 20",
        lambda m, i: m.fillers(*i[:2]),
        "fillers {verb} {role}",
    ),
    Question("slot_fillers(%(verb)s)"),
    Question(
        "slot_prototype(%(verb)s, %(role)s)",
        lambda m, i: m.prototype(*i[:2]),
        "prototype show {verb} {role}",
    ),
    Question("senses(%(verb)s, %(role)s)", lambda m, i: m.senses(*i[:2]), "senses {verb} {role}"),
    Question("fit_prototype('timed', %(filler)s)"),
    Question("best_verbs(%(filler)s)", lambda m, i: m.best_verbs(i.filler), "verbs {filler}"),
    Question("word_sketch(%(filler)s)", lambda m, i: m.word_sketch(i.filler), "sketch {filler}"),
    Question(
        "sketch_difference(%(filler)s, %(other)s)",
        lambda m, i: m.sketch_difference(i.filler, i.other),
        "sketch {filler} {other}",
    ),
    Question(
        f"examples({_ITEM}, model => %(model)s)",
        lambda m, i: m.examples(*i[:3]),
        f"examples {_ROW} --model demo",
        model="demo",  # which has sentences
    ),
    Question(
        "similarity(%(filler)s, %(other)s)",
        lambda m, i: m.similarity(i.filler, i.other),
        "similarity {filler} {other}",
    ),
    Question("neighbours(%(filler)s)", lambda m, i: m.neighbours(i.filler), "neighbours {filler}"),
    Question("complete_word(left(%(filler)s, 2))", lambda m, i: m.complete_word(i.filler[:2])),
    Question("resolve(%(filler)s)", lambda m, i: m.resolve(i.filler)),
)

# Calls on the arrays v, r and f of a table's verbs, roles and fillers.
_SHIFTED = "f[2:] || f[1]"
_AGENTS = "array_fill('agent'::text, ARRAY[cardinality(v)])"
_NUMBERS = "ARRAY(SELECT generate_series(1, cardinality(v)))"
BATCHES = (
    "fit_many(v, r, f)",
    "judge_many(v, r, f)",
    "fit_by_n(v, r, f, '{10,100,1000}')",
    "predictors(v, r, f)",
    f"fit_given_many(v, r, f, {_AGENTS}, {_SHIFTED})",
    f"event_plausibility_many({_NUMBERS} || {_NUMBERS}, v || v, r || {_AGENTS}, f || {_SHIFTED})",
    f"similarity_many(f, {_SHIFTED})",
)


def ask_in_sql(
    connection: psycopg.Connection, question: Question, model: thematicfit.Model, item: Item
) -> list[tuple]:
    values = item._asdict() | {"model": model.name}
    return connection.execute(f"SELECT * FROM thematicfit.{question.sql}", values).fetchall()


def single_calls(connection: psycopg.Connection, n_items: int = 20) -> None:
    """A time is the mean over items that no call has met, after one call that warms the process."""
    rows = connection.execute("SELECT verb, role, filler FROM scattered").fetchall()
    unused = (
        Item(*row, "patient" if row[1] == "agent" else "agent", following[2])
        for row, following in pairwise(rows)
    )

    def mean_time(ask: Callable[[Item], Any]) -> str:
        ask(next(unused))
        seconds = best_of(lambda: [ask(next(unused)) for _ in range(n_items)], 1).seconds
        return f"{1000 * seconds / n_items:9.2f} ms"

    report("thematicfit demo", process(*COMMAND, "demo").cost())
    report("thematicfit use", process(*COMMAND, "use", "bench").cost())
    report("One call", f"{'SQL':>12}{'Python':>12}{'a cold command':>21}")
    with thematicfit.connect() as store:
        connection.execute(
            "SELECT thematicfit.create_prototype('timed', NULL, verb => %s, role => %s)",
            rows[0][:2],
        )
        for question in QUESTIONS:
            model = store.model(question.model)
            figures = mean_time(partial(ask_in_sql, connection, question, model))
            if question.python:
                figures += mean_time(partial(question.python, model))
            if question.command:
                fields = {name: shlex.quote(word) for name, word in next(unused)._asdict().items()}
                figures += process(*COMMAND, *shlex.split(question.command.format(**fields))).cost()
            name = question.sql.split()[0].partition("(")[0]
            report(name + " by plausibility" * (_BY_RATING in question.sql), figures)
        store.drop_prototype("timed")


def batches(connection: psycopg.Connection) -> None:
    report("A batch on one core, ms an item", f"{'100 items':>12}{'1,000':>12}")
    tables = [f"(SELECT * FROM scattered LIMIT {size}) some_items" for size in (100, 1000)]
    for call in BATCHES:
        texts = (BATCH.format(columns="count(*)", table=table, call=call) for table in tables)
        small, large = (query(connection, text, ONE_CORE, 2).seconds for text in texts)
        report(call.partition("(")[0], f"{10 * small:12.3f}{large:12.3f}")
    for (measure,) in connection.execute("SELECT name FROM thematicfit.measures").fetchall():
        seconds = query(connection, fit_many(tables[0], measure), ONE_CORE, 2).seconds
        report(f"fit_many by {measure}", f"{10 * seconds:12.3f}")


def long_tables(connection: psycopg.Connection, scratch: Path) -> None:
    """The same rows through one SQL query, Python and the shell."""
    rows = connection.execute("SELECT verb, role, filler FROM all_items").fetchall()
    frame = pd.DataFrame(rows, columns=["verb", "role", "filler"])
    frame.to_csv(path := scratch / "items.csv", index=False)
    report(f"{len(frame):,} rows", f"{'SQL':>11}{'Python':>11}{'a cold command':>21}")
    with thematicfit.connect() as store:
        model = store.model()
        for function, method, command in (
            ("fit_many", model.score, "score"),
            ("judge_many", model.judge_many, "judge"),
        ):
            text = BATCH.format(columns="s.*", table="all_items", call=f"{function}(v, r, f) s")
            times = (query(connection, text, times=1), best_of(lambda m=method: m(frame), 1))
            figures = "".join(f"{timed.seconds:9.1f} s" for timed in times)
            report(function, figures + process(*COMMAND, command, "--file", path).cost())


def other_commands(connection: psycopg.Connection, scratch: Path) -> None:
    rows = connection.execute("SELECT verb, role, filler FROM scattered LIMIT 400").fetchall()
    lines = (f"{','.join(row)},{i % 7 + 1}" for i, row in enumerate(rows))
    (ratings := scratch / "ratings.csv").write_text("\n".join(["verb,role,filler,rating", *lines]))
    verbs = [verb for verb, role, _ in rows if role == "patient"][:40]
    archive = scratch / "bench.tfit"
    for name, *arguments in (
        ("list",),
        ("cite",),
        ("check", "The teacher bought a laptop."),
        ("stimuli", *verbs),
        ("evaluate", ratings),
        ("runs",),
        ("export", "model", "bench", archive),
        ("import", archive, "--name", "copy"),
        ("use", "bench"),
        ("drop", "copy", "--yes"),
        ("db upgrade",),
    ):
        report(f"thematicfit {name}", process(*COMMAND, *name.split(), *arguments).cost())
