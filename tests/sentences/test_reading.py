"""From text, trees and spaCy's documents to sentences with located arguments. No database."""

import gzip
from functools import partial
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.trees.notation import conll, expect, triples
from thematicfit.corpus.chunks import ReadOptions
from thematicfit.corpus.sentences import batches
from thematicfit.corpus.sentences.batches import Batch, in_order, text_batches
from thematicfit.corpus.sentences.encoder import Encoder
from thematicfit.corpus.sentences.files import open_sentences
from thematicfit.corpus.sentences.sentence import Sentence
from thematicfit.corpus.sentences.word_rules import WordRules
from thematicfit.corpus.stream import cut_as_it_comes
from thematicfit.corpus.trees import text as plain_text
from thematicfit.corpus.trees.typesetting import plain_line
from thematicfit.errors import InputError, UsageError
from thematicfit.tables.options import FileOptions

pytest.importorskip("en_core_web_sm")

TREE = conll("Dogs/NOUN/2/nsubj eat/VERB/0/root old/ADJ/4/amod bones/NOUN/2/obj ./PUNCT/2/punct")
TWO = ["The dog ate, and slept.", "The cat drank milk."]


def sentences(given):
    return [sentence for batch in in_order(given, list) for sentence in batch]


def parsed(*texts, whole=True):
    return sentences(text_batches(texts, "text", ReadOptions(), whole=whole))


def opened(path, format=None, **reading):
    return open_sentences(path, format, FileOptions(**reading), ReadOptions())


def marked(sentence):
    """Each argument by the words that its positions point at."""
    text = sentence.text
    return [
        (text[slice(*found.verb_span)], found.relation, text[slice(*found.head_span)])
        for found in sentence.arguments
    ]


def test_arguments_come_with_lemma_particle_and_phrase():
    [sentence] = parsed("She picked up my two old cups with a fork.")
    assert [found[:3] for found in sentence.arguments] == [
        ("pick up", "sbj", "She"),
        ("pick up", "obj", "my two old cups"),
        ("pick up", "with", "fork"),
    ]


def test_positions_point_into_the_text_as_it_was_given():
    text = "  The \x1b[1;31mboy\x1b[0m  ate\tthe ﬁsh.\nZoë drank 🍵 tea.\0"
    [sentence] = parsed(text)
    assert sentence.text == text
    assert marked(sentence)[:3] == [
        ("ate", "sbj", "boy"),
        ("ate", "obj", "ﬁsh"),
        ("drank", "sbj", "Zoë"),
    ]


def test_a_text_longer_than_the_parser_takes_at_once_keeps_its_positions():
    [sentence] = parsed("The dog ate the bone. " * 300 + "x" * 9000)
    assert marked(sentence) == [("ate", "sbj", "dog"), ("ate", "obj", "bone")] * 300
    assert len({found.head_span for found in sentence.arguments}) == 600


@given(st.text("ab \t\n\0\u200b\xa0\u2028"))
def test_a_plain_line_has_the_same_words_and_knows_their_places(text):
    line, places = plain_line(text)
    assert line == " ".join(text.replace("\u200b", "").replace("\0", " ").split())
    assert all(
        text[at] == letter for letter, at in zip(line, places, strict=False) if letter != " "
    )


def test_running_text_is_split_and_an_item_is_not():
    text = "A heading\n\nThe dog ate\nthe bone. The cat drank milk."
    found = parsed(text, "", whole=False)
    assert [s.text for s in found] == ["A heading", "The dog ate the bone.", "The cat drank milk."]
    assert marked(found[2]) == [("drank", "sbj", "cat"), ("drank", "obj", "milk")]
    assert [len(sentence.arguments) for sentence in parsed(text, "")] == [4, 0]


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Dog bites man.", "bite"),
        ("Clerks process requests.", "process"),
        ("Cooks shred lettuces.", "shred"),
        ("The ant bit the leg.", "bite"),
    ],
)
def test_a_verb_that_the_parser_misses_is_found(text, lemma):
    subject, verb, thing = (word for word in text[:-1].split() if word.lower() != "the")
    [sentence] = parsed(text)
    assert marked(sentence) == [(verb, "sbj", subject), (verb, "obj", thing)]
    assert {found.verb for found in sentence.arguments} == {lemma}


@pytest.mark.parametrize(
    ("text", "subject", "thing"),
    [
        ("The sponge is absorbing the liquid.", "sponge", "liquid"),
        ("The guest was unpacked by the bag.", "bag", "guest"),
        ("The scientist coined names.", "scientist", "names"),
        ("The apartment rents the couple.", "apartment", "couple"),
        ("The steel tempered the chocolatier.", "steel", "chocolatier"),
    ],
)
def test_an_argument_that_the_parser_misses_is_found(text, subject, thing):
    found = {(relation, noun) for _, relation, noun in marked(parsed(text)[0])}
    assert found == {("sbj", subject), ("obj", thing)}


@pytest.fixture(scope="module")
def parser():
    return plain_text.load_parser("en_core_web_sm")


def test_the_encoder_gives_the_vectors_that_spacy_gives(parser):
    texts = ["Go", *TWO, "The old dog, who ate  3 bones, can't sleep. " * 200, "the dog"]
    documents = [parser.make_doc(text) for text in texts]
    Encoder(parser).apply(documents)
    for text, found in zip(texts, documents, strict=True):
        expected = parser.get_pipe("tok2vec")(parser.make_doc(text)).tensor
        np.testing.assert_allclose(found.tensor, expected, atol=1e-3)


def test_rules_for_distinct_words_give_what_spacy_gives(parser):
    texts = ["She has been reading that book, which the geese found.", "That lie lay there."] * 2
    texts.append("Them 2 men don't know nothin' of US.")
    expected = list(plain_text.load_parser("en_core_web_sm").pipe(texts))
    rules = WordRules(parser)
    for text, whole in zip(texts, expected, strict=True):
        found = parser(text, disable=("attribute_ruler", "lemmatizer"))
        rules.apply([found])
        assert found.to_json() == whole.to_json()


def test_a_rule_for_two_words_does_not_carry_over_to_a_later_sentence(parser):
    rules = WordRules(parser)
    for text in ("There was hope.", "It was nice."):
        found = parser(text, disable=("attribute_ruler", "lemmatizer"))
        rules.apply([found])
    assert found[1].pos_ == "AUX"


def test_one_long_text_is_cut_between_sentences_into_batches():
    text = "The dog ate the bone. " * 20_000
    parts = [batch.read.args[0] for batch in text_batches([text], "", ReadOptions(), whole=False)]
    assert len(parts) == 5
    assert "".join(part for [part] in parts) == text
    assert all(part.endswith("bone. ") for [part] in parts)


def test_lines_without_full_stops_get_a_hint(tmp_path, caplog):
    for content, is_hinted in (("dogs eat\ncats drink\nmen walk\n", True), ("A\nb\nc.\n", False)):
        caplog.clear()
        (tmp_path / "a.txt").write_text(content)
        opened(tmp_path / "a.txt")
        assert ("give --lines" in caplog.text) is is_hinted


@pytest.mark.parametrize("heading", ["Customer service desk", "Great phone case"])
def test_a_heading_gets_no_verb(heading):
    assert parsed(heading)[0].arguments == []


def test_colour_codes_do_not_reach_the_counts():
    text = "The \x1b[31mdog\x1b[0m \x1b]8;;file:x\x07ate\x1b]8;;\x07 the bo\x1b[Kne\x1b(B\x1b[m.\n"
    assert triples(text, "text") == expect("eat-v sbj dog-n, eat-v obj bone-n, dog-n verb bone-n")


def test_a_missing_parser_names_the_command_that_gets_it(monkeypatch):
    find_spec = plain_text.importlib.util.find_spec
    for missing in ("spacy", "en_core_web_sm"):
        hide = partial(lambda hidden, name: None if name == hidden else find_spec(name), missing)
        monkeypatch.setattr(plain_text.importlib.util, "find_spec", hide)
        with pytest.raises(InputError, match="Run: thematicfit install-parser"):
            parsed("The dog ate.")


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.conllu", f"# text = Dogs  eat old bones .\n{TREE}", "Dogs  eat old bones ."),
        ("a.conllu", f"# text = Another sentence\n{TREE}", "Dogs eat old bones."),
        ("no-ending", TREE, "Dogs eat old bones."),
    ],
)
def test_trees_are_shown_by_their_text_or_else_their_words(tmp_path, name, content, text):
    (tmp_path / name).write_text(f"{content}\n{TREE}")
    found = sentences(opened(tmp_path / name).batches)
    assert [sentence.text for sentence in found] == [text, "Dogs eat old bones."]
    assert [marked(s) for s in found] == [[("eat", "sbj", "Dogs"), ("eat", "obj", "bones")]] * 2


def test_a_broken_tree_is_named_by_its_line(tmp_path):
    (tmp_path / "a.conllu").write_text(conll("Dogs/NOUN/9/nsubj eat/VERB/0/root"))
    with pytest.raises(InputError, match=r"a\.conllu, line 1: the head is not a token"):
        sentences(opened(tmp_path / "a.conllu").batches)


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("a.txt", "{0} {1}", None),
        ("a.txt", "{0}\r\n\r\n{1}", "lines"),
        ("a.csv", 'id,Sentence\n1,"{0}"\n\n2,{1}\n', None),
        ("a.csv", "My items\nid;text;\n1;{0};\n2;{1};\n", None),
        ("a.csv", "sentence\n{0}\n{1}\n", None),
        ("a.dat", "id\tsentence\n1\t{0}\n2\t{1}\n", None),
        ("a.jsonl", '{{"text": "{0}"}}\n{{"text": "{1}"}}\n', None),
    ],
)
def test_files_give_the_same_sentences(tmp_path, name, content, format):
    path = tmp_path / f"{name}.gz"
    path.write_bytes(gzip.compress(content.format(*TWO).encode()))
    assert [sentence.text for sentence in sentences(opened(path, format).batches)] == TWO


def test_files_that_cannot_be_read_say_why(tmp_path):
    (tmp_path / "a.csv").write_text("id,story\n1,The dog ate.\n")
    with pytest.raises(InputError, match=r"no columns for sentence.*--columns sentence=NAME"):
        opened(tmp_path / "a.csv")
    assert opened(tmp_path / "a.csv", columns="sentence=story").table.position == 1
    with pytest.raises(UsageError, match="only to a table"):
        opened(tmp_path / "a.csv", "lines", columns="sentence=story")
    with pytest.raises(InputError, match=r"b\.txt: cannot be read"):
        opened(tmp_path / "b.txt")
    (tmp_path / "b.txt").write_bytes(b"One.\nT\0w\0o\0")
    with pytest.raises(InputError, match="line 2: the line holds a NUL"):
        sentences(opened(tmp_path / "b.txt").batches)


def test_a_pause_gives_the_whole_records_so_far():
    chunks = cut_as_it_comes("pipe", ["a\nb\nc", "", "d\ne", "\n"], rb"\n", 100)
    found = [chunk and (chunk.first_line, chunk.data) for chunk in chunks]
    assert found == [(1, b"a\nb\n"), None, (3, b"cd\ne\n")]


def test_endless_input_is_answered_in_order_and_little_of_it_is_held():
    numbers = count()
    endless = (Batch(partial(list, [Sentence(str(number), [])])) for number in numbers)
    answers = in_order(endless, lambda found: int(found[0].text))
    assert [next(answers) for _ in range(100)] == list(range(100))
    assert next(numbers) <= 101 + 2 * batches.CORES
    answers.close()


def test_processes_parse_as_this_one_does(monkeypatch):
    texts = [f"The dog ate {number} bones." for number in range(2, 40)]
    here = parsed(*texts)
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 100)
    monkeypatch.setattr(batches, "MIN_TEXT_FOR_PROCESSES", 200)
    assert parsed(*texts) == here
