"""How often `check` flags real sentences, and how often it finds a noun that was swapped in.

python -m benchmarks.sentence_flags ewt-test.conllu.xz gum-test.conllu.xz

It uses the default model, which needs norms.
"""

import csv
import random
import sys
from collections import Counter
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lemminflect import getInflection, getLemma
from xopen import xopen

import thematicfit

FLAGS = ("unlikely", "nonsense")
ROLES = {"nsubj": "agent", "obl:agent": "agent", "obj": "patient", "nsubj:pass": "patient"}
ID, FORM, LEMMA, POS, TAG, _, HEAD, LABEL = range(8)


class Tree(NamedTuple):
    text: str
    tokens: list[list[str]]
    swapped_at: int | None = None  # the first character of the new noun

    def conllu(self) -> str:
        return f"# text = {self.text}\n" + "".join("\t".join(t) + "\n" for t in self.tokens) + "\n"


def read_trees(path: Path) -> list[Tree]:
    with xopen(path, encoding="utf-8") as file:
        blocks = [block.split("\n") for block in file.read().strip().split("\n\n")]
    return [
        Tree(
            next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")),
            [line.split("\t") for line in lines if line.partition("\t")[0].isdigit()],
        )
        for lines in blocks
    ]


def read_kinds(name: str, *key: str) -> dict[tuple[str, ...], set[str]]:
    with xopen(str(files("thematicfit") / "norms" / name), encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {tuple(row[part] for part in key): set(row["kinds"].split()) for row in rows}


def swaps(trees: list[Tree]) -> list[tuple[Tree, Tree]]:
    """Each sentence with an agent or patient whose slot bars some kind of noun, and its twin."""
    allowed, kinds = read_kinds("verbs.tsv.xz", "verb", "role"), read_kinds("nouns.tsv.xz", "noun")
    seen = Counter(t[LEMMA] for tree in trees for t in tree.tokens if t[POS] == "NOUN")
    nouns = {
        noun: its
        for (noun,), its in kinds.items()
        if seen[noun] > 1 and len(noun) > 2 and its and not its & {"none", "offensive"}
    }
    chance, twins = random.Random(1), []
    for tree in trees:
        choices = []
        for token in tree.tokens:
            if token[POS] == "NOUN" and (fitting := allowed.get(slot_of(tree, token))):
                misfits = [noun for noun, its in nouns.items() if not its & fitting]
                choices += [(token, misfits)] * bool(misfits)
        if choices:
            token, misfits = chance.choice(choices)
            twins.append((tree, with_noun(tree, token, chance.choice(misfits))))
    return twins


def slot_of(tree: Tree, noun: list[str]) -> tuple[str, ...]:
    verb = tree.tokens[int(noun[HEAD]) - 1]
    if verb[POS] != "VERB" or noun[LABEL] not in ROLES:
        return ()
    particles = [t[LEMMA] for t in tree.tokens if (t[HEAD], t[LABEL]) == (verb[ID], "compound:prt")]
    return "_".join([verb[LEMMA], *particles]).lower(), ROLES[noun[LABEL]]


def with_noun(tree: Tree, old: list[str], noun: str) -> Tree:
    """Only the one word changes, and it keeps its number and its capital."""
    is_plural = getLemma(noun, "NOUN")[0] != noun  # as supplies is
    form = getInflection(noun, "NNS")[0] if old[TAG] == "NNS" and not is_plural else noun
    form = form.capitalize() if old[FORM][0].isupper() else form
    end = 0
    for token in tree.tokens[: int(old[ID])]:
        start = tree.text.index(token[FORM], end)
        end = start + len(token[FORM])
    tokens = [[t[ID], form, noun, *t[POS:]] if t is old else t for t in tree.tokens]
    return Tree(tree.text[:start] + form + tree.text[end:], tokens, start)


def shares(model: thematicfit.Model, trees: list[Tree], from_text: bool) -> tuple[float, float]:
    """The share that is flagged, and the share that is flagged for the swapped word."""
    with TemporaryDirectory() as folder:
        gold = Path(folder, "gold.conllu")
        gold.write_text("".join(tree.conllu() for tree in trees), encoding="utf-8")
        rows = model.check([tree.text for tree in trees] if from_text else gold)
    flagged = rows["verdict"].isin(FLAGS)
    place = [-1 if tree.swapped_at is None else tree.swapped_at for tree in trees]
    named = ((rows["filler_start"] <= place) & (rows["filler_end"] > place)).fillna(False)
    return flagged.mean(), (flagged & named).mean()


def main(paths: list[Path]) -> None:
    with thematicfit.connect() as store:
        model = store.model()
        print("set\tinput\tsentences\tflagged\tswaps\tflagged\tright word")
        for path in paths:
            trees = read_trees(path)
            swapped = [twin for _, twin in swaps(trees)]
            for name, from_text in (("raw text", True), ("gold trees", False)):
                false_alarms = shares(model, trees, from_text)[0]
                flagged, named = shares(model, swapped, from_text)
                figures = (len(trees), f"{false_alarms:.1%}", len(swapped), f"{flagged:.1%}")
                print(path.name, name, *figures, f"{named:.1%}", sep="\t", flush=True)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
