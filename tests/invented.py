"""Small invented corpora that a model can learn in a moment."""

import random

PEOPLE = ["Mara Voss", "Ivo Brandt", "Lena Okafor", "Tomas Rey", "Asha Rao", "Piet Lund", "Noor Haddad", "Ines Duarte"]
PLACES = ["Norvale", "Eastmere", "Port Arlen", "Kestrel Bay", "Dunmoor", "Highcliff"]
FIRMS = ["Quillworks", "Birch Ltd", "Ferrolux", "Tidewater Ltd", "Oakum Press"]
TITLES = ["Clerk", "Buyer", "Senior Analyst", "Welder"]
FRAMES = [
    "{PERSON} lives in {PLACE}.",
    "Based in {PLACE}",
    "{PLACE}'s mayor met {PERSON} today.",
    "We wrote to {PERSON} at {FIRM}.",
    "{FIRM} opened a depot in {PLACE} last year.",
    "Nothing happened on that day.",
]
VALUES = {"PERSON": PEOPLE, "PLACE": PLACES, "FIRM": FIRMS, "TITLE": TITLES}


def fill(frame, chance):
    """A frame with a value in each slot, as a record of a corpus."""
    text, spans = "", []
    for i, piece in enumerate(frame.replace("}", "{").split("{")):
        value = chance.choice(VALUES[piece]) if i % 2 else piece
        spans += [{"start": len(text), "end": len(text) + len(value), "label": piece}] * (i % 2)
        text += value
    return {"text": text, "spans": spans}


def sentences(count, seed=0):
    chance = random.Random(seed)
    return [fill(chance.choice(FRAMES), chance) for _ in range(count)]


def joined(parts, label=None):
    """Records as one, each on lines of its own, and all inside a span of `label`."""
    text, spans = "", []
    for part in parts:
        text += "\n" * bool(text)
        spans += [span | {"start": span["start"] + len(text), "end": span["end"] + len(text)} for span in part["spans"]]
        text += part["text"]
    return {"text": text, "spans": [{"start": 0, "end": len(text), "label": label}] * bool(label) + spans}


def profiles(count, seed=0):
    """Documents of three layers: sections, jobs, and the fields in them."""
    chance = random.Random(seed)

    def lines(*frames):
        return [fill(frame, chance) for frame in frames]

    def profile():
        jobs = [joined(lines("{TITLE}, {FIRM}", "Kept the books."), "JOB") for _ in range(chance.randint(1, 3))]
        contact = joined(lines("{PERSON}", "Lives in {PLACE}"), "CONTACT")
        work, hobbies = joined([*lines("Experience"), *jobs], "WORK"), joined(lines("Hobbies", "Chess"), "HOBBIES")
        return joined([contact, *chance.sample([work, hobbies], 2)])

    return [profile() for _ in range(count)]


def found(result):
    return [(span.label, span.text) for span in result.spans]
