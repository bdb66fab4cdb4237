"""What was found about one word over time, and the sentences that say so."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lscd.data.dates import spell_year
from lscd.senses.dictionary import Entry
from lscd.senses.events import kind_of_change
from lscd.senses.timeline import SIGNIFICANCE, Timeline
from lscd.senses.trajectory import Trajectory

THIN = 10  # A bin with fewer uses says little about shares.
ATTESTED_USES, ATTESTED_SHARE = 3, 0.05  # A sense is present in a bin if it reaches both.
CAUTION = {
    "lda": "An LDA topic is not always a sense: one sense may spread over several topics, and one "
    "topic may hold several senses. Read the sentences before you trust a name.",
    "contextual": "A cluster of uses is not always a sense: it may be a construction, a topic or a "
    "style. Read the sentences before you trust a name.",
}


@dataclass(frozen=True, eq=False)
class History:
    """Senses are numbered from 1, the commonest first."""

    word: str
    method: str
    timeline: Timeline
    total: int  # Uses in the corpus, of which `uses` may be a sample.
    uses: pd.DataFrame  # time, bin, sense, source, left, form, right
    senses: pd.DataFrame  # name, uses, example, source, event, when, shares, p_value
    trajectory: Trajectory
    neighbours: pd.DataFrame  # era, neighbour, x, y
    dictionary: Sequence[Entry] = ()

    @cached_property
    def counts(self) -> pd.DataFrame:
        """Uses of each sense (columns) in each time bin (rows)."""
        table = pd.crosstab(self.uses["bin"], self.uses.sense)
        table = table.reindex(range(len(self.timeline.first)), fill_value=0)
        return table.set_axis(pd.Index(self.timeline.labels, name="time"))

    @property
    def shares(self) -> pd.DataFrame:
        return self.counts.div(self.counts.sum(axis=1), axis=0)

    @property
    def change_point(self) -> str | None:
        """The start of the first time bin after the word's sharpest turn, if it has one."""
        index = self.trajectory.change_point
        return None if index is None else self.timeline.start_of(index)

    @property
    def findings(self) -> list[str]:
        lines = [f"The word {kind_of_change(self.senses)}."]
        when = "around" if self.timeline.dated else "in"
        for sense in self.senses[self.senses.event != ""].itertuples():
            lines.append(
                f"Sense {sense.Index} ({sense.name}) {sense.event} {when} {sense.when}: from "
                f"{sense.share_before:.0%} to {sense.share_after:.0%} of the uses."
            )
        if self.change_point and self.timeline.dated:
            lines.append(f"Its contexts turn most sharply around {self.change_point}.")
        elif self.change_point:
            lines.append("Its contexts differ between the periods.")
        else:
            lines.append(f"No change point stands out from {1 - SIGNIFICANCE:.0%} of the shuffles.")
        if len(self.uses) < self.total:
            lines.append(f"This rests on a random {len(self.uses):,} of its {self.total:,} uses.")
        return lines

    @property
    def dictionary_check(self) -> pd.DataFrame:
        """For each time bin, the senses attested in it, beside any dictionary of that time."""
        present = (self.counts >= ATTESTED_USES) & (self.shares >= ATTESTED_SHARE)
        table = pd.DataFrame({"uses": self.counts.sum(axis=1), "senses found": present.sum(axis=1)})
        table["which"] = [", ".join(map(str, row.index[row])) for _, row in present.iterrows()]
        cells: list[list[str]] = [[] for _ in table.index]
        for source, year, count, glosses in self.dictionary:
            gaps = np.maximum(self.timeline.first - year, year - self.timeline.last)
            more = "; …" * (len(glosses) > 6)
            listed = f" ({'; '.join(glosses[:6])}{more})" if glosses else ""
            cells[gaps.argmin()].append(f"{source}, {spell_year(year)}: {count}{listed}")
        return (
            table.assign(dictionary=[" ".join(cell) for cell in cells])
            if self.dictionary
            else table
        )
