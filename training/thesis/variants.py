"""Variants of real abstracts: other captions, orders, capitals and wrapping, with sections missing or added."""

from collections.abc import Iterator, Sequence
from random import Random

from rubricate.document import Document
from training.thesis import phrases
from training.thesis.parts import Parts, take_apart
from training.thesis.typeset import Block, typeset

REAL = 0.2  # how often a short section is a real one rather than a template's


def generate(documents: Sequence[Document], count: int, seed: int = 0) -> list[Document]:
    """`count` variants, half in each language. Besides the templates, they hold only text of these documents."""
    rng, parts = Random(seed), [take_apart(document) for document in documents]
    languages = sorted({part.language for part in parts})
    return [
        typeset(list(Variant(parts, languages[number % len(languages)], rng).blocks()), rng) for number in range(count)
    ]


class Variant:
    """One invented abstract. Its long parts come from different real ones, so no topic goes with one layout."""

    def __init__(self, parts: Sequence[Parts], language: str, rng: Random) -> None:
        self.parts, self.language, self.rng = parts, language, rng
        self.alike = [part for part in parts if part.language == language]
        self.is_ukrainian = language == "uk"

    def blocks(self) -> Iterator[Block]:
        back = list(self._back_of_title())
        yield from self._title_page()
        yield from [back[0]._replace(new_page=True), *back[1:]]
        yield self._body()
        yield from self._ending()

    def _chance(self, ukrainian: float, russian: float | None = None) -> bool:
        return self.rng.random() < (ukrainian if self.is_ukrainian or russian is None else russian)

    def _say(self, name: str, capitals: float = 0) -> list[str]:
        text = phrases.say(name, self.language, self.rng)
        return (text.upper() if self._chance(capitals) else text).split("\n")

    def _section(self, label: str, capitals: float = 0) -> Block:
        real = self.rng.choice(self.alike).sections.get(label)
        return Block(label, real if real and self._chance(REAL) else self._say(label, capitals))

    def _title_page(self) -> Iterator[Block]:
        if self._chance(0.97, 0.45):
            yield self._section("MAIN_ORG", capitals=0.6)
        middle = [self._section("AUTHOR")]
        if self._chance(0.97, 0.25):
            middle.insert(self._chance(0.85), self._section("UDK"))
        if self._chance(0.2, 0.95):
            middle.insert(self.rng.choice([0, 0, 0, 0, 1]), Block(None, self._say("manuscript")))
        yield from middle
        title = self._say("title") if self._chance(0.5) else self.rng.choice(self.alike).sections["TITLE"]
        if self._chance(0.5):
            words = " ".join(title).split()
            step = self.rng.randint(3, 7)
            title = [" ".join(words[at : at + step]) for at in range(0, len(words), step)]
        yield Block("TITLE", [line.upper() for line in title] if self._chance(0.6) else title)
        yield from [self._section("SPEC"), self._section("DEGREE")][:: -1 if self._chance(0.06) else 1]
        yield self._section("CITY_YEAR", capitals=0.15)

    def _back_of_title(self) -> Iterator[Block]:
        work = self._section("WORK_ORG")
        if self._chance(0.85, 0.02):
            (manuscript,) = self._say("is_manuscript")
            if self._chance(0.1):
                work = Block("WORK_ORG", [f"{manuscript} {work.paragraphs[0]}", *work.paragraphs[1:]])
            else:
                yield Block(None, [manuscript])
        yield work
        for label, chances in {
            "SUPERVISOR": [0.93],
            "OPPONENTS": [0.95],
            "LEAD_ORG": [0.5, 0.8],
            "DEFENSE": [0.97],
        }.items():
            if self._chance(*chances):
                yield self._section(label)
        last = [self._section(label) for label in ("LIBRARY", "SENT") if self._chance(0.96)]
        if self._chance(0.05, 0.4):
            last.insert(self.rng.randint(0, len(last)), Block(None, self._say("reviews")))
        if self._chance(0.05, 0.25):
            last.insert(self.rng.choice([0, len(last), len(last)]), Block(None, self._say("telephone")))
        yield from last
        if self._chance(0.97):
            yield self._section("SECRETARY")

    def _body(self) -> Block:
        """The first paragraphs, a stretch from the middle, and a stretch that ends where a list could follow."""
        rng = self.rng
        first, middle, last = (rng.choice(self.alike).body for _ in range(3))
        at, end = rng.randrange(len(middle)), len(last) - rng.choice([0, 0, rng.randint(0, 8)])
        paragraphs = (
            first[: rng.randint(3, 20)] + middle[at : at + rng.randint(5, 40)] + last[:end][-rng.randint(4, 15) :]
        )
        return Block(None, self._say("opening") + paragraphs, new_page=True)

    def _ending(self) -> Iterator[Block]:
        lists = [self._publications()] if self._chance(0.97) else []
        if self._chance(0.15, 0.4):
            source = self.rng.choice(self.parts)
            cited = self._numbered(self._some(source.cited or source.publications), self._marker(), 1)
            lists.insert(self._chance(0.7), Block(None, self._say("cited", capitals=0.4) + cited))
        yield from lists
        yield from self._abstracts()
        if self._chance(0.35, 0.5):
            yield Block(None, self._say("imprint"), new_page=self._chance(0.7))
        if self._chance(0.08):  # a running head or a footnote, which readers put at the end
            yield Block(None, [self.rng.choice(self.rng.choice(self.alike).body)[: self.rng.randint(20, 200)]])

    def _publications(self) -> Block:
        paragraphs, marker = self._say("PUBLICATIONS", capitals=0.6 if self.is_ukrainian else 0.35), self._marker()
        n_groups, restarts, number = self.rng.choice([1, 1, 2, 3]), self._chance(0.25), 1
        note = self.rng.choice(["", "", "", "", "note", "indexed"])
        for _ in range(n_groups):
            items = self._some(self.rng.choice(self.parts if self._chance(0.4) else self.alike).publications)
            items = [item + self.rng.choice(" \n") + self._say(note)[0] if note else item for item in items]
            paragraphs += self._say("group") * (n_groups > 1) + self._numbered(items, marker, 1 if restarts else number)
            number += len(items)
        return Block("PUBLICATIONS", paragraphs, new_page=self._chance(0.2))

    def _some(self, items: list[str]) -> list[str]:
        return self.rng.sample(items, min(len(items), self.rng.choice([2, 3, 5, 8, 12, 20])))

    def _marker(self) -> str:
        return self.rng.choice(["{}. "] * 8 + ["{}.\t", "{}.", "[{}] ", "{}) ", "A{}. ", ""])

    def _numbered(self, items: list[str], marker: str, first: int) -> list[str]:
        return [line for n, item in enumerate(items, first) for line in (marker.format(n) + item).split("\n")]

    def _abstracts(self) -> Iterator[Block]:
        sources = [part for part in self.parts if part.language == "uk"]
        labels = ["ABSTRACT_UK", "ABSTRACT_RU", "ABSTRACT_EN"]
        if not self._chance(0.97, 0.1) or not sources:
            return
        if self._chance(0.3):
            self.rng.shuffle(labels)
        if self._chance(0.15):
            labels.remove("ABSTRACT_RU")
        headed = self._chance(0.8)
        for place, label in enumerate(labels):
            paragraphs = self.rng.choice(sources).sections[label]
            inner = [paragraph for paragraph in paragraphs[2:-1] if self._chance(0.6)]
            closing = paragraphs[-1:] if self._chance(0.93) else []
            heading = self._say(label) if headed else self._say("abstracts") * (place == 0 and self._chance(0.7))
            yield Block(label, heading + paragraphs[:2] + inner + closing, new_page=self._chance(0.2))
