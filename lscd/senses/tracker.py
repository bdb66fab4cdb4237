"""From a corpus and a word to its history."""

from functools import cached_property

import numpy as np
import pandas as pd

from lscd.cache import Step
from lscd.data.corpus import Corpus
from lscd.data.dates import spell_years
from lscd.data.periods import count_words
from lscd.data.screening import screen
from lscd.data.uses import independent_units, lottery, quote
from lscd.discovery import evidence
from lscd.errors import TooSmall
from lscd.parallel import repeatable_arithmetic
from lscd.senses import induction
from lscd.senses.events import sense_events
from lscd.senses.history import History
from lscd.senses.timeline import by_bin, in_halves, timeline_of
from lscd.senses.trajectory import Trajectory, eras_of, lay_out, trace
from lscd.settings import Settings
from lscd.spaces.contexts import sentence_contexts
from lscd.spaces.encoded import EncodedUses
from lscd.spaces.use_space import use_space_step

FEWEST_USES = 20
MOST_USES = {"lda": 50_000, "contextual": 3000}
TRACED_USES, NAME_WORDS, NEIGHBOURS = 5000, 5, 6


class SenseTracker:
    """One corpus, prepared for following any of its words."""

    def __init__(self, corpus: Step[Corpus], settings: Settings, bins: int = 12) -> None:
        self.settings, self.seed, self.text = settings, settings.seed, corpus.result()
        timeline = Step(timeline_of, corpus, bins)
        self.timeline = timeline.result()
        self._halves = Step(in_halves, corpus, timeline, store=False)
        # Each bin's ordinary use is subtracted, or every word would drift with its age's style.
        binned = Step(by_bin, corpus, timeline, store=False)
        self._space = use_space_step(corpus, settings, divided=binned)
        self.binned, self.units = binned.result(), independent_units(self.text)
        self._counts = Step(count_words, self._halves)
        self._reasons = Step(screen, self._halves, self._counts)

    @cached_property
    def encoded(self) -> EncodedUses:
        return EncodedUses(self._halves, self.settings)

    def positions(self, word: str, method: str = "lda") -> np.ndarray:
        """The word's uses in the order of the text: all of them, or a large sample."""
        positions = np.flatnonzero(self.text.sentences.tokens == self.text.ids[word])
        if len(positions) < FEWEST_USES:
            raise TooSmall(
                f"{word!r} is too rare: it has {len(positions)} uses; senses need {FEWEST_USES}."
            )
        return self._sample(positions, MOST_USES[method])

    def _sample(self, positions: np.ndarray, most: int) -> np.ndarray:
        return np.sort(positions[np.argsort(lottery(positions, self.seed))[:most]])

    def _place(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray, int, int]:
        """The unit and bin of each use, the number of bins, and the seed for shuffling them."""
        sentences, line = self.text.sentences.sentence_of(positions), self.timeline
        return self.units[sentences], line.bins[sentences].astype(int), len(line.first), self.seed

    def bags(self, positions: np.ndarray) -> induction.Bags:
        counts = self._counts.result().sum(axis=0)
        return induction.bags_of(
            induction.wide_contexts(self.text, positions), counts / counts.sum()
        )

    def induce(
        self, positions: np.ndarray, method: str, senses: int | None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each use's sense, from 0, and how typical it is of it. No use is placed by its date."""
        with repeatable_arithmetic():
            if method == "contextual":
                vectors = self.encoded.vectors([positions])[0]
                return induction.assign(induction.merged_clusters(vectors, senses, self.seed))
            vectors = induction.static_view(self._space.result().vectors(self.binned, positions))
            senses = senses or induction.suggest_senses(vectors, self.seed)
            fit, bags = induction.cluster(vectors, senses, self.seed), self.bags(positions)
            if len(bags.words):
                fit = induction.lda(bags, fit.argmax(axis=1), self.seed)
            return induction.assign(fit)

    def trajectory(self, positions: np.ndarray) -> Trajectory:
        positions = self._sample(positions, TRACED_USES)
        return trace(self._space.result().vectors(self.binned, positions), *self._place(positions))

    def neighbours(self, positions: np.ndarray) -> pd.DataFrame:
        """The word's nearest words in each of a few eras, and their places on one map."""
        space, line, word = (
            self._space.result(),
            self.timeline,
            self.text.sentences.tokens[positions[0]],
        )
        sources = self._halves, self._counts, self._reasons, self._space
        books = [Step(evidence.thesaurus, *sources, half).result() for half in (1, 2)]
        sentences = self.text.sentences.sentence_of(positions)
        bins, halves = line.bins[sentences], self._halves.result().periods[sentences]
        eras, rows = eras_of(bins), []
        for era in range(eras.max() + 1):
            first, last = bins[eras == era].min(), bins[eras == era].max()
            name = (
                spell_years(line.first[first], line.last[last])
                if line.dated
                else line.labels[first]
            )
            contexts = sentence_contexts(
                self.text.sentences, positions[eras == era], evidence.WINDOW
            )
            book = books[int(np.median(halves[eras == era])) - 1]
            rows += [
                (name, near)
                for near in evidence.neighbours(contexts, word, space, book)[:NEIGHBOURS]
            ]
        table = pd.DataFrame(rows, columns=["era", "neighbour"])
        ids, places = np.unique(table.neighbour.to_numpy(int), return_inverse=True)
        if len(ids) < 3:
            return table[:0].assign(x=0.0, y=0.0)
        table[["x", "y"]] = lay_out(space.embedding.vectors[space.embedding.rows[ids]])[places]
        return table.assign(neighbour=self.text.words[ids[places]])

    def history(self, word: str, method: str = "lda", senses: int | None = None) -> History:
        positions, text = self.positions(word, method), self.text
        labels, typicality = self.induce(positions, method, senses)
        sentences = text.sentences.sentence_of(positions)
        uses = pd.DataFrame([quote(text, at).shortened(20) for at in positions])
        uses = uses.rename(columns={"word": "form"})
        uses.insert(0, "source", list(map(text.source, sentences)))
        uses.insert(0, "sense", labels + 1)
        uses.insert(0, "bin", self.timeline.bins[sentences])
        uses.insert(0, "time", self.timeline.times[sentences].astype(int))

        bags, reasons, rows = self.bags(positions), self._reasons.result(), []
        for sense in range(labels.max() + 1):
            own, telling = labels == sense, induction.telling_words(bags, labels, sense)
            name = ", ".join(text.words[telling[reasons[telling] == ""][:NAME_WORDS]])
            quotation, source = evidence.best_examples(text, positions[own], typicality[own], 1)[0]
            rows.append((name or "no telling words", own.sum(), "".join(quotation), source))
        table = pd.DataFrame(rows, columns=["name", "uses", "example", "source"])
        trajectory = self.trajectory(positions)
        table = table.join(sense_events(labels, *self._place(positions), trajectory.change_point))
        table["when"] = table["bin"].map(self.timeline.start_of).where(table.event != "", "")
        return History(
            word,
            method,
            self.timeline,
            int(self._counts.result()[:, text.ids[word]].sum()),
            uses,
            table.set_axis(pd.RangeIndex(1, len(table) + 1, name="sense")),
            trajectory,
            self.neighbours(positions),
        )
