"""Runs the examples of every page, in order, against a database that holds the demo model.

```console  lines after `$ ` run in bash; the output must hold the others (`...` is anything)
```sql, ```python  run as they are; a closing `-- 1.234` in SQL is the answer, rounded
```LANG title="NAME"  is first written to that file
```sh  is only shown
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import click
import psycopg
import pytest

from thematicfit.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
RUNNABLE = re.compile(r"^```(console|sql|python)$", re.MULTILINE)


@pytest.fixture
def demo_url(databases, demo_template):
    with databases.new(demo_template) as name:
        yield databases.url(name)


def run_console(block):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, shown = re.match(r"((?:.*\\\n)*.*)\n((?s:.*))", example).groups()
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        output = " ".join(f"{done.stdout} {done.stderr}".split())
        for line in shown.splitlines():
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
            assert re.search(pattern, output), (
                f"{command}\nlacks: {line}\n{done.stdout}{done.stderr}"
            )


def run_sql(connection, block):
    cursor = connection.execute(block)
    if answer := re.search(r";\s+-- (\d+\.\d+)\s*$", block):
        while cursor.nextset():
            pass
        decimals = len(answer[1].partition(".")[2])
        assert f"{cursor.fetchone()[0]:.{decimals}f}" == answer[1]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if RUNNABLE.search(page.read_text())],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, demo_url, norms_by_default, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("THEMATICFIT_DB", demo_url)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    with psycopg.connect(demo_url, autocommit=True) as connection:
        for language, title, block in FENCE.findall(page.read_text()):
            if title:
                Path(title).parent.mkdir(parents=True, exist_ok=True)
                Path(title).write_text(block)
            elif language == "console":
                run_console(block)
            elif language == "sql":
                run_sql(connection, block)
            elif language == "python":
                exec(compile(block, page.name, "exec"), names)


def test_the_join_by_hand_equals_fit(demo_url):
    blocks = FENCE.findall((ROOT / "docs" / "scoring.md").read_text())
    (by_hand,) = [block for _, _, block in blocks if "JOIN thematicfit.word_features" in block]
    with psycopg.connect(demo_url) as connection:
        for noun in ("bread", "stone", "man"):
            (joined,) = connection.execute(by_hand.replace("'bread'", f"'{noun}'")).fetchone()
            query = "select thematicfit.fit('eat', 'patient', %s)"
            assert joined == pytest.approx(
                connection.execute(query, [noun]).fetchone()[0], abs=1e-12
            )


def commands(group, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield f"{prefix}{name}", command


def test_every_command_option_function_and_view_is_documented(sql):
    docs = "\n".join(page.read_text() for page in PAGES)
    names = set()
    for name, command in commands(main):
        names.add(name)
        names.update(max(p.opts, key=len) for p in command.params if isinstance(p, click.Option))
    objects = sql(
        "select proname, obj_description(oid, 'pg_proc') from pg_proc"
        " where pronamespace = 'thematicfit'::regnamespace union all"
        " select relname, obj_description(oid, 'pg_class') from pg_class"
        " where relnamespace = 'thematicfit'::regnamespace and relkind = 'v'"
    )
    assert [name for name, comment in objects if not comment] == []
    names.update(name for name, _ in objects)
    assert sorted(n for n in names if not re.search(rf"(?<![\w-]){n}(?![\w-])", docs)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
