"""The benchmarks keep up with the product. Nothing here is timed."""

import re

import psycopg

import thematicfit
from benchmarks.interfaces import BATCHES, QUESTIONS, Item, ask_in_sql

ITEM = Item("eat", "patient", "bread", "agent", "child")


def test_every_function_that_only_reads_is_timed(sql):
    reading = sql(
        "select proname from pg_proc"
        " where pronamespace = 'thematicfit'::regnamespace and provolatile <> 'v'"
    )
    timed = {re.match(r"\w+", call)[0] for call in (*BATCHES, *(one.sql for one in QUESTIONS))}
    assert {name for (name,) in reading} - timed == set()


def test_every_question_has_an_answer_in_sql_and_python(databases, demo_template):
    with databases.new(demo_template) as name:
        url = databases.url(name)
        with thematicfit.connect(url) as store, psycopg.connect(url, autocommit=True) as connection:
            connection.execute("select thematicfit.create_prototype('timed', '{bread,cake}')")
            model = store.model()
            for question in QUESTIONS:
                assert ask_in_sql(connection, question, model, ITEM), question.sql
                assert not question.python or question.python(model, ITEM) is not None
