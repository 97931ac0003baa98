"""The rating of docs/method/plausibility.md in NumPy, from packaged files and no product code."""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(__file__).parents[2] / "thematicfit" / "norms"
RANGES = {"typical": (6.8, 5.6), "occasional": (5, 4), "unlikely": (2, 1.3)}
GROUPS = {"agent": "core", "patient": "core", "instrument": "instrument", "location": "location"}


def unit(vector):
    return vector / (np.linalg.norm(vector) or 1)


class Oracle:
    def __init__(self):
        verbs, nouns = (
            pd.read_csv(FOLDER / f"{name}.tsv.xz", sep="\t", keep_default_na=False)
            for name in ("verbs", "nouns")
        )
        self.weights = json.loads((FOLDER / "weights.json").read_text())
        self.words = pd.read_parquet(FOLDER / "vectors.parquet").set_index(["lemma", "pos"])
        self.lists, self.allowed = defaultdict(dict), {}
        self.worths = defaultdict(dict)  # by noun and role, then by verb
        self.unlikely = defaultdict(int)
        for row in verbs.to_dict("records"):
            verb, role = row["verb"], row["role"]
            self.allowed[verb, role] = row["kinds"].split()
            for name, (first, last) in RANGES.items():
                listed = row[name].split()
                for i, noun in enumerate(listed):
                    rating = first + (last - first) * i / max(len(listed) - 1, 1)
                    self.lists[verb, role][noun] = rating
                    self.unlikely[noun, role] += rating < 3
                    self._note(noun, role, verb, (rating - 3) / 3.8)
        self.kinds = dict(zip(nouns["noun"], nouns["kinds"].str.split(), strict=True))
        for row in nouns.to_dict("records"):
            for role in GROUPS:
                entries = row[role].split()
                for i, entry in enumerate(entries):
                    verb, _, patient = entry.partition(":")
                    self._note(row["noun"], role, verb, 1 - i / max(len(entries) - 1, 1) / 2)
                    self._note(patient, "patient", verb, 0.6)

    def _note(self, noun, role, verb, worth):
        self.worths[noun, role][verb] = max(self.worths[noun, role].get(verb, 0), worth)

    def vector(self, lemma, pos="n"):
        packed = self.words["levels"][lemma, pos].astype(int)
        return unit(2 * np.column_stack([packed // 16, packed % 16]).ravel() - 15)

    def regressed(self, verb, role):
        listed = self.lists[verb, role]
        if not listed:
            return np.zeros(256)
        nouns, ratings = np.array(list(map(self.vector, listed))), np.array(list(listed.values()))
        return np.linalg.solve(nouns.T @ nouns + np.eye(256), nouns.T @ (ratings - 3))

    def ratings(self, verb, role, nouns, seen, shares):
        """For a slot that has lists. `seen` has its counts, and `shares` all fillers' shares."""
        w, total, entry = (
            self.weights[GROUPS.get(role, "other")],
            seen.sum(),
            self.words.loc[verb, "v"],
        )
        closeness = np.exp(6 * entry["cosines"])
        similar = [self.regressed(self.words.index[int(row)][0], role) for row in entry["alike"]]
        scene = sum(
            max(rating - 3, 0) * self.vector(noun)
            for (other, _), listed in list(self.lists.items())
            if other == verb
            for noun, rating in listed.items()
        )
        fillers = sum((np.sqrt(n) * self.vector(noun) for noun, n in seen.items()), np.zeros(256))
        allowed = self.allowed[verb, role]
        slot = (
            w["like_listed"] * (1 - 0.4 * (len(allowed) / 17) ** 4) * self.regressed(verb, role)
            + w["similar_verbs"] * np.average(similar, axis=0, weights=closeness)
            + w["scene"] * unit(scene)
            + w["like_seen"] * unit(fillers) * total / (total + 10)
        )
        for noun in nouns:
            above, count = self.lists[verb, role].get(noun, 3) - 3, seen.get(noun, 0)
            worths = self.worths[noun, role].items()
            usual = sum((worth * self.vector(v, "v") for v, worth in worths), np.zeros(256))
            kinds = self.kinds[noun]
            evidence = (
                np.log(0.5)
                + w["constant"]
                + w["has_lists"]
                + w["breadth"] * len(allowed) / 17
                + w["verb_frequency"] * (np.log1p(entry["frequency"]) / 5 - 1.5)
                + w["noun_frequency"] * (np.log1p(self.words["frequency"][noun, "n"]) / 5 - 1.5)
                + w["often_unlikely"] * np.log1p(self.unlikely[noun, role]) / 3
                + w["liked" if above > 0 else "disliked"] * above
                + w["kind"] * (1 if kinds[0] in allowed else 0.65 * bool({*kinds} & {*allowed}))
                + slot @ self.vector(noun)
                + w["own_verbs"] * usual @ self.vector(verb, "v") / np.sqrt(1 + usual @ usual)
                + w["association"] * np.log((count + 1) / (total * shares.get(noun, 0) + 1))
                + w["dominance"] * np.sqrt(count / (total + 50))
            )
            yield 1 + 6 / (1 + np.exp(-evidence))
