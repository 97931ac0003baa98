"""A file with two readings is refused, and the option that the message names settles it."""

import pytest

from tests.corpus.loading import read, write
from tests.tables.reading import MORE_ROLES, items, ratings, rows
from thematicfit.errors import InputError
from thematicfit.evaluation.experiments.primes import read_primes
from thematicfit.evaluation.experiments.relations import read_relations
from thematicfit.tables.options import FileOptions
from thematicfit.tables.word_lists import read_word_list


def fillers(path, **options):
    return items(path, **{"role": "obj"} | options).items["filler"].tolist()


def rated(path, **options):
    return ratings(path, MORE_ROLES, role="obj", **options).items["rating"].tolist()


def counts(path, **options):
    return list(read(path, **options).values())


def words(path, **options):
    return read_word_list(path, FileOptions(**options))


def direct_primes(path, **options):
    return read_primes([path], FileOptions(**options))[1]["direct"].tolist()


def relations(path, **options):
    return read_relations([path], FileOptions(**options), {}, [])[1]["relation"].tolist()


# The reader, the file, the message, and then options with the result that each gives.
CASES = {
    "two ratings": (
        rated,
        "verb,noun,mean,score\neat,egg,6,2\n",
        "'mean' or 'score'.*--columns rating=",
        [({"columns": "rating=mean"}, [6]), ({"columns": "rating=score"}, [2])],
    ),
    "two fillers": (
        fillers,
        "verb,noun,target\neat,egg,pie\n",
        "'noun' or 'target'.*--columns filler=",
        [({"columns": "filler=target"}, ["pie"])],
    ),
    "a filler and its role's column": (
        fillers,
        "verb,word,patient\neat,first,egg\n",
        "'word' or 'patient'",
        [({"columns": "filler=word"}, ["first"]), ({"columns": "filler=patient"}, ["egg"])],
    ),
    "fillers or pairs": (
        fillers,
        "verb,noun,congruent,incongruent\neat,man,egg,pen\n",
        "single fillers, or pairs",
        [({"columns": "filler=-"}, ["egg"]), ({"columns": "congruent=-"}, ["man"])],
    ),
    "agents or participants": (
        rated,
        "subject,verb,noun,rating\ncook,cut,meat,7\nbarber,cut,meat,2\n",
        "the agent or the participant",
        [({"columns": "agent=subject"}, [7, 2]), ({"columns": "participant=subject"}, [4.5])],
    ),
    "a role or an origin": (
        rated,
        "verb,noun,source,rating\ntake,egg,nest,7\ntake,egg,pilot,2\n",
        "the source or the item's origin",
        [({"columns": "source=source"}, [7, 2]), ({"columns": "source=-"}, [4.5])],
    ),
    "unknown labels": (
        rated,
        "verb,noun,label\neat,egg,E\neat,pen,U\n",
        "'e' or 'u'.*--positive",
        [({"positive": "E"}, [1, 0]), ({"positive": "u"}, [0, 1])],
    ),
    "thousands among ratings": (
        rated,
        "verb;noun;rating\neat;egg;850\neat;pen;1.250\n",
        r"line 3: .* 1\.25 or 1250.*--decimal",
        [({"decimal": ","}, [850, 1250]), ({"decimal": "."}, [850, 1.25])],
    ),
    "a title or a row": (
        fillers,
        "eat,egg\nverb,noun\ncut,pie\n",
        "line 1: .*--header 2.*--header 0",
        [({"header": 2}, ["pie"]), ({"header": 0}, ["egg", "noun", "pie"])],
    ),
    "a header or a row": (
        fillers,
        "use,patient,verb\ncut,instrument,axe\neat,agent,man\n",
        "line 1: .*--header 0",
        [({"header": 0}, ["verb", "axe", "man"])],
    ),
    "stray quotation marks": (
        fillers,
        'verb,noun,note\neat,egg,"hot\neat,pie,x\neat,bun,cold"\n',
        "line 2: .*--quotes yes.*--quotes no",
        [({"quotes": True}, ["egg"]), ({"quotes": False}, ["egg", "pie", "bun"])],
    ),
    "two counts": (
        counts,
        "verb,rel,noun,freq,total\neat,obj,egg,2,90\n",
        "'freq' or 'total'.*--columns count=",
        [({"columns": "count=total"}, [90]), ({"columns": "count=-"}, [1])],
    ),
    "counts or row numbers": (
        counts,
        "1,eat-v,obj,a-n\n2,eat-v,obj,b-n\n3,eat-v,obj,c-n\n",
        "counts or row numbers.*--columns",
        [
            ({"columns": "count,head,relation,dependent"}, [1, 2, 3]),
            ({"columns": "-,head,relation,dependent"}, [1, 1, 1]),
        ],
    ),
    "a matrix with row numbers": (
        counts,
        "1,a,obj:eat\n2,b,obj:eat\n3,c,obj:eat\n",
        "counts or row numbers.*--columns",
        [({"format": "wordspace", "columns": "-,row,column"}, [1, 1, 1])],
    ),
    "thousands beside four digits": (
        counts,
        "verb,rel,noun,count\neat,obj,a,5000\neat,obj,b,29.000\n",
        "line 3: .* 29 or 29000",
        [({"decimal": ","}, [5000, 29000])],
    ),
    "thousands in a matrix": (
        counts,
        "a\tobj:eat\t29.000\n",
        "29 or 29000",
        [({"decimal": ","}, [29000])],
    ),
    "two columns of words": (
        words,
        "egg,pie\nbun,tea\n",
        "no columns for word.*--columns",
        [({"columns": "-,word"}, ["pie", "tea"])],
    ),
    "conditions under another name": (
        direct_primes,
        "target,prime,type\ncat,dog,related\ncat,pen,unrelated\n",
        "--columns condition=type",
        [({"columns": "condition=type"}, ["dog"]), ({"columns": "condition=-"}, ["dog", "pen"])],
    ),
    "two relations": (
        relations,
        "word1,word2,label,type\ncat,dog,coordinate,noun\n",
        "'label' or 'type'",
        [({"columns": "relation=label"}, ["coordinate"])],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_refused_until_an_option_settles_it(tmp_path, case):
    reader, text, message, readings = CASES[case]
    path = write(tmp_path, "table.csv", text)
    with pytest.raises(InputError, match=message):
        reader(path)
    for options, expected in readings:
        assert reader(path, **options) == expected


@pytest.mark.parametrize(
    ("reader", "text", "expected"),
    [
        (rated, "verb,noun,rating,score\neat,egg,6,2\n", [6]),
        (rated, "cut,egg,6\nverb,noun,rating\neat,egg,2\n", [6, 2]),
        (rated, "Item,Item,Human\nverb,noun,rating\neat,egg,2\n", [2]),
        (rated, "verb,noun,rating\neat,egg,6.125\neat,pen,2\n", [6.125, 2]),
        (rated, '"verb" "noun" "rating"\n"1" "eat" "egg" 6\n"2" "eat" "pen" 2\n', [6, 2]),
        (fillers, "verb,noun,mean,score\neat,egg,6,2\n", ["egg"]),
        (fillers, "verb,noun,congruent\neat,egg,yes\n", ["egg"]),
        (fillers, 'verb,noun,note\neat,egg,"hot, ripe, red\nand big"\n', ["egg"]),
        (counts, "verb,rel,noun,count,total\neat,obj,egg,2,90\n", [2]),
        (counts, "eat/VB,obj,egg/NN,2\neat/VB,obj,it/PRP,9\neat/VB,sbj,he/PRP,9\n", [2]),
        (words, "bread\nword\nmeat\n", ["bread", "word", "meat"]),
        (words, "sep=,\n```csv\nnoun\nbread\n```\n", ["bread"]),
        (words, "# foods\nfreq,noun\n3,hot dog\n", ["hot dog"]),
    ],
)
def test_a_file_with_one_reading_needs_no_option(tmp_path, reader, text, expected):
    assert reader(write(tmp_path, "table.csv", text)) == expected


def test_a_number_between_spaces_never_slips_into_another_column(tmp_path):
    with pytest.raises(InputError, match=r"line 3: 3 cells.*Write NA"):
        rated(write(tmp_path, "t.txt", "verb noun rating rt\neat egg 6 540\neat pen 612\n"))


@pytest.mark.parametrize("header", ["verb, noun, note", '"verb", "noun", "note"'])
def test_quotation_marks_enclose_a_cell_after_a_comma_and_a_space(tmp_path, header):
    path = write(tmp_path, "t.csv", f'{header}\neat, "egg", new\ndrink, "cold, fresh milk"\n')
    assert fillers(path) == ["egg", "cold, fresh milk"]


def test_a_header_in_unknown_names_can_be_passed_over(tmp_path):
    path = write(tmp_path, "t.csv", "Verbo,Nome,Voto\neat,egg,6\n")
    found = ratings(path, role="obj", header=1, columns="verb,filler,rating")
    assert rows(found.items) == [["eat", "patient", "egg", 6]]
