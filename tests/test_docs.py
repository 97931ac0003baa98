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
REFERENCE = ROOT / "docs" / "reference"
FENCE = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
RUNNABLE = re.compile(r"^```(console|sql|python)$", re.MULTILINE)
SOURCE_FOLDERS = ("thematicfit", "sql", "migrations", "fitting", "benchmarks", "tests")
SOURCE_ENDINGS = {".py", ".sql", ".md", ".html", ".js", ".conf", ".toml", ".yml"}
SOURCES = [
    file
    for files in (ROOT.iterdir(), *((ROOT / folder).rglob("*") for folder in SOURCE_FOLDERS))
    for file in sorted(files)
    if file.suffix in SOURCE_ENDINGS
]


def name_of(page):
    return str(page.relative_to(ROOT))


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
    ids=name_of,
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
    blocks = FENCE.findall((ROOT / "docs" / "method" / "overlap.md").read_text())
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


def unmentioned(names, pages):
    text = "\n".join(page.read_text() for page in pages)
    return sorted(name for name in names if not re.search(rf"(?<![\w-]){name}(?![\w-])", text))


def test_every_command_and_option_is_documented():
    by_name = dict(commands(main))
    options = {
        max(parameter.opts, key=len)
        for command in by_name.values()
        for parameter in command.params
        if isinstance(parameter, click.Option)
    }
    assert unmentioned({*by_name, *options}, PAGES) == []
    assert unmentioned({name.split()[0] for name in by_name}, [REFERENCE / "commands.md"]) == []


def test_every_function_and_view_is_documented(sql):
    objects = sql(
        "select proname, obj_description(oid, 'pg_proc') from pg_proc"
        " where pronamespace = 'thematicfit'::regnamespace union all"
        " select relname, obj_description(oid, 'pg_class') from pg_class"
        " where relnamespace = 'thematicfit'::regnamespace and relkind = 'v'"
    )
    assert [name for name, comment in objects if not comment] == []
    assert unmentioned({name for name, _ in objects}, [REFERENCE / "sql.md"]) == []


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def exists(file, anchor):
    return file.exists() and (not anchor or anchor in anchors(file))


def test_links_lead_to_a_file_and_a_heading():
    broken = [
        f"{name_of(page)}: {path}#{anchor}"
        for page in {*PAGES, *(file for file in SOURCES if file.suffix == ".md")}
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
        if not exists(page.parent / path if path else page, anchor)
    ]
    assert broken == []


def test_the_pages_that_source_files_mention_exist():
    broken = [
        f"{name_of(file)}: {path}#{anchor}"
        for file in SOURCES
        for path, anchor in re.findall(r"\b(docs/[\w/-]+\.md)#?([\w-]*)", file.read_text())
        if not exists(ROOT / path, anchor)
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text()
    pages = [name_of(page) for page in PAGES if page.name != "README.md"]
    assert [page for page in pages if f"]({page}" not in readme] == []
