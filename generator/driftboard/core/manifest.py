"""What a run records about itself: what was asked, by what, and on what."""

from typing import Annotated, Any, Literal

from pydantic import PlainSerializer

from driftboard.core.digests import digest_data
from driftboard.core.experiment import Cell, Sampling, Waiver
from driftboard.core.masking import masked, masked_flags
from driftboard.core.schema import Frozen
from driftboard.core.thresholds import Thresholds

RUN_FORMAT = 1

Verification = Literal["verified", "declared", "simulated", "imported"]


class Hardware(Frozen):
    cpu: str
    cores: int
    memory_gb: float
    system: str
    gpu: str | None = None

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.gpu, self.cpu, f"{self.cores} cores"]))


class Engine(Frozen):
    name: str  # llama.cpp or vllm
    build: str
    origin: str  # portable, tuned, or where else it was found
    instructions: tuple[str, ...] = ()
    devices: tuple[str, ...] = ()  # accelerators in use

    def __str__(self) -> str:
        features = " ".join(self.devices or self.instructions)
        return f"{self.name} {self.build} ({'; '.join(filter(None, [self.origin, features]))})"


class ModelFile(Frozen):
    role: Literal["source", "served", "draft"]
    name: str
    sha256: str
    size: int


class Confirmation(Frozen):
    """One serving setting: the user's name for it, the engine's, and the server's own evidence."""

    setting: str
    requested: str
    applied: str
    proof: str | None = None  # None: only the user's word


class Evidence(Frozen):
    """What is known about the server behind a cell."""

    verification: Verification
    engine: Engine | None = None
    model_files: tuple[ModelFile, ...] = ()
    arguments: Annotated[tuple[str, ...], PlainSerializer(masked_flags)] = ()
    settings: tuple[Confirmation, ...] = ()
    memory_mb: float | None = None
    bits_per_weight: float | None = None
    busy_slots: float | None = None
    drafted_tokens: int | None = None
    accepted_tokens: int | None = None


class Serving(Frozen):
    """One stretch of asking one cell. A resumed or sharded cell has several."""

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
    format: int
    run_id: str
    created: str
    packages: dict[str, str]
    git_revision: str | None
    hardware: Hardware
    spec: Spec
    continues: str | None = None  # the run whose replies were carried over
    shard: Shard | None = None
    servings: tuple[Serving, ...] = ()
