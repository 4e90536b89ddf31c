"""What is known about the machine and the server behind a cell."""

from typing import Annotated, Literal

from pydantic import AfterValidator, ValidationInfo, field_validator

from driftboard.core.masking import masked_flags, public_name
from driftboard.core.schema import Frozen

Verification = Literal["verified", "declared", "simulated", "imported"]


class Hardware(Frozen):
    cpu: str
    cores: int
    memory_gb: float
    system: str
    gpu: str | None = None

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.gpu, self.cpu, f"{self.cores} cores"]))


class EngineBuild(Frozen):
    name: str  # as in the table of engines
    build: str
    origin: str  # portable, tuned, or where else it was found
    instructions: tuple[str, ...] = ()
    devices: tuple[str, ...] = ()  # accelerators in use

    def __str__(self) -> str:
        features = " ".join(self.devices or self.instructions)
        if self.name == "llama.cpp":  # the engine whose devices are known
            features = f"GPU: {features}" if self.devices else f"CPU only: {features}".removesuffix(": ")
        return f"{self.name} {self.build} ({'; '.join(filter(None, [self.origin, features]))})"


class ModelFile(Frozen):
    role: Literal["source", "served", "draft"]
    name: Annotated[str, AfterValidator(public_name)]
    sha256: str
    size: int


class Confirmation(Frozen):
    """One serving setting: the user's name for it, the engine's, and the server's own evidence."""

    setting: str
    requested: str
    applied: str
    proof: str | None = None  # None: only the user's word

    @field_validator("requested", "applied")
    @classmethod
    def _public(cls, value: str, info: ValidationInfo) -> str:
        flags = info.data.get("setting") == "engine_args"
        return " ".join(masked_flags(value.split())) if flags else public_name(value)


class Evidence(Frozen):
    """What is known about the server behind a cell."""

    verification: Verification
    engine: EngineBuild | None = None
    model_files: tuple[ModelFile, ...] = ()
    arguments: Annotated[tuple[str, ...], AfterValidator(masked_flags)] = ()
    settings: tuple[Confirmation, ...] = ()
    template_changes: tuple[str, ...] = ()  # made to the model's chat template
    memory_mb: float | None = None
    gpu_layers: tuple[int, int] | None = None  # those on the GPU, and all
    bits_per_weight: float | None = None
    busy_slots: float | None = None
    drafted_tokens: int | None = None
    accepted_tokens: int | None = None
