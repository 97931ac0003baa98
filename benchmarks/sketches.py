"""How many of the pairs that a model lists have an example: python -m benchmarks.sketches

It uses the default model of THEMATICFIT_DB or the embedded server.
"""

import psycopg
from psycopg.sql import quote

import thematicfit
from benchmarks.timing import report

COMMON = {"n": 500, "v": 300, "j": 200}  # words whose lists are searched for examples

_COMMONEST = "SELECT word || '-' || pos FROM thematicfit.complete_word('', %s, %s)"
_MAIN_RELATIONS = (
    "('subjects', 'subject of', 'objects', 'object of', 'modifiers', 'modifier of', 'and/or')"
)
_LISTS = {
    "agents and patients, by PLMI": """
        SELECT role, filler || '-n', rank FROM thematicfit.filler_rankings
        WHERE model = {model} AND word LIKE '%%-v' AND verb = left(word, -2) AND rank <= 10
          AND role IN ('agent', 'patient')""",
    "fillers of all roles, by PLMI": """
        SELECT role, filler || '-n', rank FROM thematicfit.filler_rankings
        WHERE model = {model} AND word LIKE '%%-v' AND verb = left(word, -2) AND rank <= 10""",
    "main relations, by logDice": f"""
        SELECT relation, collocate || '-' || pos, rank FROM thematicfit.word_sketch(word)
        WHERE relation IN {_MAIN_RELATIONS}""",
    "all relations, by logDice": """
        SELECT relation, collocate || '-' || pos, rank FROM thematicfit.word_sketch(word)""",
}
_SHARE = """
SELECT count(*), avg(has::integer), avg(has::integer) FILTER (WHERE rank = 1) FROM (
    SELECT rank, EXISTS (SELECT FROM thematicfit.examples(word, relation, other)) AS has
    FROM unnest(%s::text[]) word, LATERAL ({list} OFFSET 0) listed (relation, other, rank) OFFSET 0
) pairs"""


def example_shares(connection: psycopg.Connection, model: str) -> None:
    words = [word for part in COMMON.items() for (word,) in connection.execute(_COMMONEST, part)]
    for title, listed in _LISTS.items():
        counting = _SHARE.format(list=listed.format(model=quote(model)))
        n_pairs, of_all, of_firsts = connection.execute(counting, [words]).fetchone()
        report(title, f"{of_all:9.0%} of {n_pairs:,} in a top 10; {of_firsts:.0%} of the firsts")


def main() -> None:
    with thematicfit.connect() as store, store.database.connect("AUTOCOMMIT") as connection:
        example_shares(connection.connection.driver_connection, store.model().name)


if __name__ == "__main__":
    main()
