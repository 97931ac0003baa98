"""A verb, a role and a filler as a short sentence, for a language model to read."""

from typing import NamedTuple

from lemminflect import getInflection, getLemma

# For each order of the two words, and each role.
TEMPLATES = {
    "verb first": {
        "agent": "They were {participle} by {the}{noun}.",
        "patient": "They {past} {the}{noun}.",
        "instrument": "They {past}{object} with {the}{noun}.",
        "location": "They {past}{object} {place} {the}{noun}.",
    },
    "noun first": {
        "agent": "{the}{noun} {past} them.",
        "patient": "{the}{noun} {was} {participle}.",
        "instrument": "{the}{noun} {was} used to {verb}{object}.",
        "location": "{place} {the}{noun}, they {past}{object}.",
    },
}
_WORDS_WITH = {
    " him": "attract bury cure examine rescue revive slap stab",
    " it": "cut deposit heat hit inflate lock measure repair sell sterilize stir time vandalize"
    " weigh wrap",
    "on": "battlefield beach chair cliff concrete driveway ground highway island playground"
    " racetrack riverbank road sidewalk stage street subway track treadmill",
    "at": "airport campground concert convention dump funeral graduation hearing instabank"
    " laundromat mall market party resort rink wedding work",
}
_OBJECTS = {verb: word for word in (" him", " it") for verb in _WORDS_WITH[word].split()}
_PLACES = {noun: word for word in ("on", "at") for noun in _WORDS_WITH[word].split()}
# The dictionary takes these for singulars.
_PLURALS = ("binoculars", "cattle", "people", "pliers", "police", "scissors")


class Worded(NamedTuple):
    text: str
    start: int  # of the word that comes second, whose probability depends on the first
    end: int


def worded(verb: str, role: str, filler: str, order: str) -> Worded:
    noun = filler.removeprefix("the ")
    is_plural = noun in _PLURALS or getLemma(noun, "NOUN")[0] != noun
    words = {
        "verb": verb,
        "past": getInflection(verb, "VBD")[0],
        "participle": getInflection(verb, "VBN")[0],
        "object": _OBJECTS.get(verb, ""),
        "noun": noun,
        "the": "" if (role, noun) == ("location", "work") else "the ",
        "was": "were" if is_plural else "was",
        "place": _PLACES.get(noun, "in"),
    }
    template = TEMPLATES[order][role]
    second = max(("noun", "verb", "past", "participle"), key=lambda n: template.find(f"{{{n}}}"))
    start = len(template.partition(f"{{{second}}}")[0].format_map(words))
    text = template.format_map(words)
    return Worded(text[0].upper() + text[1:], start, start + len(words[second]))
