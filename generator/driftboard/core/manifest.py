"""What a run records about itself: what was asked, by what, and on what."""

from typing import Annotated, Any

from pydantic import PlainSerializer

from driftboard.core.digests import digest_data
from driftboard.core.evidence import Evidence, Hardware
from driftboard.core.experiment import Cell, Sampling, Waiver
from driftboard.core.masking import masked
from driftboard.core.schema import Frozen
from driftboard.core.thresholds import Thresholds

RUN_FORMAT = 2
EVERY_CELL = ""  # in place of a cell's key


class Serving(Frozen):
    """One session of asking one cell. A resumed or sharded cell has several."""

    id: str
    cell: str  # the cell's key
    started: str
    evidence: Evidence
    hardware: Hardware | None = None  # None unless the model ran on the machine that asked
    sent: Annotated[dict[str, Any], PlainSerializer(lambda sent: masked(sent))] = {}
    concurrency: int | None = None
    seconds: float | None = None  # from the first request to the last; None if it was cut short
    completion_tokens: int | None = None
    loop_lag_p99_ms: float | None = None
    template_opens_thought: bool = False  # its replies close a thought that they did not open
    proxy: str | None = None  # a digest of the address that the environment gave for the vendor


class Source(Frozen):
    """Where imported results came from, and which conversations it has."""

    name: str
    url: str
    licence: str
    credit: str
    graded_by: str
    trials: dict[str, dict[str, int]]  # cell key -> scenario id -> number of trials
    has_prompts: bool = True
    simulated: bool = False  # the other tool made them up with a mock of its own


class Spec(Frozen):
    """An experiment's files, resolved. It holds no endpoint and no local path, so it may be published."""

    name: str
    description: str
    cells: tuple[Cell, ...]
    scenarios: dict[str, str]  # id -> digest of the stored scenario
    prompts: dict[str, str]  # id -> digest of what it asks
    entries: dict[str, tuple[str, ...]]  # digest of an entry in `scenarios:` -> the ids that it gave
    n_trials: int
    sampling: Sampling
    thresholds: Thresholds
    accepted: tuple[Waiver, ...] = ()
    gate_tags: tuple[str, ...] = ()
    judge: str | None = None  # its name as a grader
    judge_key: str | None = None
    rubrics: dict[str, str] = {}
    publish: bool = False
    source: Source | None = None

    @property
    def asks(self) -> str:
        """Stands for the requests that it needs. When this changes, a new run starts."""
        cells = sorted([cell.key, cell.model_id] for cell in self.cells)
        return digest_data([cells, self.prompts, self.n_trials])

    @property
    def has_prompts(self) -> bool:
        return self.source is None or self.source.has_prompts

    def trials_of(self, cell: Cell, scenario_id: str) -> int:
        if self.source and cell.key in self.source.trials:
            return min(self.n_trials, self.source.trials[cell.key].get(scenario_id, 0))
        return self.n_trials


class Shard(Frozen):
    number: int
    of: int


class Manifest(Frozen):
    """It never changes, so that two branches can both add to a run."""

    format: int
    run_id: str
    created: str
    packages: dict[str, str]
    git_revision: str | None
    hardware: Hardware
    asks: str  # see `Spec.asks`
    fresh_since: dict[str, str] = {}  # cell key -> the first run whose replies count for that cell
    shard: Shard | None = None
