"""`lscd.detect`: from a data set to scores and evidence, and to the files that record them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from lscd import calibration, contextual, jct
from lscd.cache import compute_missing
from lscd.data.dataset import Dataset
from lscd.data.opening import Source, open_dataset
from lscd.discovery.explorer import Evidence, Explorer
from lscd.discovery.export import uses_file, write_uses
from lscd.discovery.ranking import TOP, discover, with_targets
from lscd.errors import TooSmall, unknown
from lscd.output import ResultFolder, write_csv, write_text
from lscd.published import semeval_language
from lscd.record import write_record
from lscd.reporting.word_report import word_report
from lscd.result import Result
from lscd.settings import DEFAULT_METHOD, METHODS, Settings, divide
from lscd.spaces.encoder import require_extra

# Each method, and what its score and verdict mean. None of them is handed the gold.
_METHODS: dict[str, tuple[Callable[[Dataset, Settings], Result], str]] = {
    "jct": (lambda d, s: jct.Jct(d.corpus, d.targets, s).result(), jct.MEANING),
    "calibrated": (
        lambda d, s: calibration.Calibrated(d.corpus, s).result(d.targets),
        calibration.MEANING,
    ),
    "contextual": (
        lambda d, s: contextual.Contextual(d.corpus, s).result(d.targets),
        contextual.MEANING,
    ),
}
TURNOVER = ("appeared", "vanished", "spelling")
SUGGESTIONS = 20  # Missing targets that get a "did you mean", which reads the whole vocabulary.


@dataclass(frozen=True, eq=False)
class Detection:
    """What `detect` found, and how. Each table is that of the CSV file of its name."""

    dataset: Dataset
    method: str
    settings: Settings
    result: Result

    @cached_property
    def explorer(self) -> Explorer:
        return Explorer(self.dataset, self.settings)

    @property
    def scores(self) -> pd.DataFrame:
        return self.result.scores

    @property
    def models(self) -> pd.DataFrame:
        return self.result.models

    @property
    def appeared(self) -> pd.DataFrame:
        return self.explorer.appeared

    @property
    def vanished(self) -> pd.DataFrame:
        return self.explorer.vanished

    @property
    def spelling(self) -> pd.DataFrame:
        return self.explorer.spelling

    @property
    def notes(self) -> list[str]:
        """What a reader should know about how the text was read and scored."""
        chosen = f"The targets are the top {TOP} of the whole vocabulary's `calibrated` ranking."
        return [
            *self.dataset.text.notes,
            *self.result.notes,
            *[chosen] * self.dataset.discovered,
        ]

    @property
    def summary(self) -> str:
        scored, changed = self.scores.score.count(), self.scores.changed.sum()
        verdict = f"{changed:,} changed" if changed else "none changed"
        return f"Scored {scored:,} words with {self.method}; {verdict}."

    def evidence(self, word: str) -> Evidence:
        """The evidence on any word or phrase. One without a score gets `calibrated`'s verdict."""
        if word not in self.scores.dropna(subset="score").index:
            dataset = self.dataset.occurring([word])
            if (word := dataset.targets[0]) not in self.scores.dropna(subset="score").index:
                return evidence_on(dataset, self.settings)[0]
        return self.explorer.evidence([word], self.result)[0]

    def export_uses(self, words: str | Iterable[str], out: str | Path, uses: int = 100) -> None:
        """Write up to `uses` random uses of each word from each period, in DWUG format."""
        dataset = self.dataset.occurring([words] if isinstance(words, str) else words)
        export_uses(dataset, replace(self.settings, uses=uses), Path(out))

    def report(self) -> str:
        """The page `report.html`."""
        meaning = _METHODS[self.method][1]
        return word_report(self.explorer, self.result, self.summary, meaning, self.notes)

    def write(self, folder: Path) -> None:
        for name in TURNOVER:
            write_csv(getattr(self, name), folder / f"{name}.csv")
        write_text(self.report(), folder / "report.html")
        self.write_scores(folder)

    def write_scores(self, folder: Path) -> None:
        """The files that quote nothing from the corpus."""
        write_csv(self.scores, folder / "scores.csv")
        write_csv(self.models, folder / "models.csv")
        scored = self.scores.dropna(subset="score").sort_index()
        for name, column in zip(_answer_files(self.dataset), ("changed", "score"), strict=False):
            lines = (f"{word}\t{value:.6g}\n" for word, value in scored[column].items())
            write_text("".join(lines), folder / name)
        periods = self.explorer.periods.reset_index().to_dict("records")
        details = {"notes": self.notes, "periods": periods, "seconds": self.result.seconds}
        write_record(self.dataset, self.method, self.settings, details, folder)


def _answer_files(dataset: Dataset) -> list[str]:
    if dataset.discovered or not dataset.targets:
        return []
    name = (semeval_language(dataset.targets) or dataset.name).lower()
    return [f"answer/task{task}/{name}.txt" for task in (1, 2)]


def result_files(dataset: Dataset) -> list[str]:
    """The names of the files that `Detection.write` makes."""
    tables = (f"{name}.csv" for name in ("scores", "models", *TURNOVER))
    return [*tables, "report.html", "run.json", *_answer_files(dataset)]


def evidence_on(dataset: Dataset, settings: Settings) -> list[Evidence]:
    """The evidence on a data set's targets, with `calibrated`'s verdicts where it can give any."""
    dataset.require_periods()
    try:
        result = calibration.Calibrated(dataset.corpus, settings).result(dataset.targets)
    except TooSmall as error:
        nothing = pd.DataFrame(index=dataset.targets)
        result = Result(nothing.assign(score=None, reason=str(error)), nothing, nothing, {})
    return Explorer(dataset, settings).evidence(dataset.targets, result)


def export_uses(dataset: Dataset, settings: Settings, out: Path) -> None:
    dataset.require_periods()
    folder = ResultFolder(out, keep_others=True, kind="export")
    folder.check(map(uses_file, dataset.targets))
    with folder.replacing() as staged:
        write_uses(dataset.text, dataset.targets, settings.uses, settings.seed, staged)


def run_method(dataset: Dataset, method: str, settings: Settings) -> Detection:
    """Score a data set's targets or, if it has none, look through its vocabulary."""
    dataset.require_periods()
    if method == "calibrated" and not dataset.targets:
        result = discover(calibration.Calibrated(dataset.corpus, settings))
    else:
        dataset = with_targets(dataset, settings)
        result = _METHODS[method][0](dataset, settings)
    scores = result.scores
    for word in scores.index[scores.count_1 + scores.count_2 == 0][:SUGGESTIONS]:
        if suggestion := dataset.suggestion(word):
            scores.loc[word, "reason"] += f".{suggestion}"
    return Detection(dataset, method, settings, result)


def prepare_jct(runs: Sequence[tuple[Dataset, Settings]]) -> None:
    """Compute the models and evidence of these data sets in one queue, so that no core idles."""
    queues, spare = [], 0
    for dataset, settings in runs:
        dataset = with_targets(dataset, settings)
        models = jct.Jct(dataset.corpus, dataset.targets, settings).models
        queues.append(models.queue(beside=Explorer(dataset, settings).preparation()))
        spare = max(spare, models.spare_jobs)
    compute_missing(list(chain(*zip(*queues, strict=True))), runs[0][1], "Models", spare)


def detect(
    source: Source,
    new: Source | None = None,
    *,
    out: str | Path | None = None,
    method: str = DEFAULT_METHOD,
    **options: Any,
) -> Detection:
    """Score the change of meaning of words between two periods.

    `source` is a data set's name, a file, a folder or a DataFrame; with `new`, it is the old text.
    The other keywords are the command's options, such as `targets`, `language`, `split` and
    `min_count`. With `out`, the result files are written there. Bad input raises `LscdError`.
    """
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    reading, chosen = divide(options)
    if method == "contextual":
        require_extra()
    folder = None if out is None else ResultFolder(Path(out))
    dataset = open_dataset(source if new is None else [source, new], **reading)
    settings = dataset.settings(**chosen)
    if folder:
        folder.check(result_files(dataset))
        if method == "jct":
            prepare_jct([(dataset, settings)])
    detection = run_method(dataset, method, settings)
    if folder:
        with folder.replacing() as staged:
            detection.write(staged)
    return detection
