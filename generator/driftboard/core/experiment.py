"""experiment.yaml, and the cells that it describes."""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from driftboard.core import limits
from driftboard.core.digests import digest_data
from driftboard.core.engines import ENGINES, Executor
from driftboard.core.masking import masked, masked_flags, public_name
from driftboard.core.schema import (
    AnyCase,
    FieldError,
    Frozen,
    JsonObject,
    Name,
    OneOrMany,
    Text,
    Typed,
    require_unique,
)
from driftboard.core.table_entry import ScenarioEntry
from driftboard.core.thresholds import Thresholds

SERVING_SETTINGS = (
    "quantization",
    "batch_size",
    "attention",
    "kv_cache",
    "speculative",
    "prefix_cache",
    "engine_args",
)
LOCAL_JUDGE_VERSION = "1"  # of its questions and calibration, which its stored verdicts depend on
_SPECULATIVE_WORDS = {"ngram", "enabled", "disabled", "none", "off"}


def http_url(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an address such as http://127.0.0.1:8000/v1")
    if parts.username is not None or parts.query or parts.fragment:
        raise ValueError("must hold no user, password or query. Name the key's variable in `api_key_env`")
    return parts.geturl().rstrip("/")


def _variable_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ValueError("must be the name of an environment variable, such as TRIAGE_KEY, and never the key")
    return name


def _fold_keyword(value: str) -> str:
    return value.lower() if value.lower() in _SPECULATIVE_WORDS else value


def _words(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


BaseUrl = Annotated[str, AfterValidator(http_url)]
VariableName = Annotated[str, AfterValidator(_variable_name)]
Setting = Annotated[Name, AnyCase]


# Headers or query parameters, whose values are never stored.
Extras = Annotated[
    dict[Name, str], Field(description="For every request. `${NAME}` reads the environment. Never stored.")
]


class Price(Typed):
    """What a million tokens cost, in any one currency."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)

    def of(self, prompt_tokens: float, completion_tokens: float) -> float:
        return (self.input * prompt_tokens + self.output * completion_tokens) / 1e6


class Variant(Typed):
    """One way of serving or prompting a model."""

    id: Name
    description: str = ""
    quantization: Setting | None = Field(None, description="The weights' type, such as f16, q4_0 or awq.")
    batch_size: int | None = Field(None, ge=1, le=1024, description="Requests decoded at once.")
    attention: Setting | None = Field(None, description="The attention kernel, such as flash.")
    kv_cache: Setting | None = Field(None, description="The KV cache's type, such as q8_0.")
    speculative: Annotated[Text, AfterValidator(_fold_keyword)] | None = Field(
        None, description="`ngram`, or a draft model's name."
    )
    prefix_cache: bool = Field(False, description="The engine reuses a shared start of the prompt.")
    engine_args: Annotated[tuple[str, ...], BeforeValidator(_words)] = Field(
        (), description="Further flags for an engine that driftboard starts."
    )
    system_prompt: Text | None = Field(None, description="Goes before the scenario's own system prompt.")
    extra_body: JsonObject = Field({}, description="Further fields for every request.")
    extra_headers: Extras = {}
    extra_query: Extras = {}
    fold_system_prompt: bool = Field(
        False,
        description="Send the system prompt in the first user turn, for a template without one.",
    )
    price: Price | None = Field(None, description="In place of the model's own.")
    executor: Annotated[Executor, AnyCase] | None = Field(None, description="In place of the model's own.")
    model: Text | None = Field(None, description="In place of the model's own.")
    base_url: BaseUrl | None = Field(None, description="In place of the model's own.")
    api_key_env: VariableName | None = Field(None, description="In place of the model's own.")

    def serving_settings(self) -> dict[str, Any]:
        """The settings that a server must apply, as the user named them."""
        return {name: value for name, value in self.as_data().items() if name in SERVING_SETTINGS}


Variants = Annotated[tuple[Variant, ...], OneOrMany, Field(min_length=1)]


class Model(Typed):
    """A model under test, and how it is reached."""

    id: Name
    executor: Annotated[Executor, AnyCase] = Field(
        "llama.cpp", description="What answers. `imported` is written by `driftboard import`."
    )
    model: Text | None = Field(
        None, description="The name to ask for, by default the id. For llama.cpp: a Hub model or a GGUF file."
    )
    base_url: BaseUrl | None = Field(None, description="An endpoint other than the vendor's.")
    api_key_env: VariableName | None = Field(None, description="The variable that holds the endpoint's key.")
    revision: Name | None = Field(None, description="Any label. Renew it once the model has been replaced.")
    extra_headers: Extras = {}
    extra_query: Extras = {}
    price: Price | None = None
    hardware: Name | None = Field(None, description="Without it, a remote endpoint's speeds are unconfirmed.")
    variants: Variants | None = Field(None, description="This model's own, in place of the experiment's.")


class Judge(Typed):
    """The model that grades replies."""

    executor: Annotated[Literal["openai", "anthropic", "llama.cpp"], AnyCase] | None = Field(
        None, description="By default `anthropic` for a claude-* model, and `openai` otherwise."
    )
    model: Name
    base_url: BaseUrl | None = None
    api_key_env: VariableName | None = None
    revision: Name | None = Field(None, description="Any label. Renew it once the model has been replaced.")
    extra_headers: Extras = {}
    extra_query: Extras = {}
    price: Price | None = None
    quantization: Setting | None = Field(None, description="For `llama.cpp`: the weights' type.")
    max_tokens: int = Field(4096, ge=1, description="The longest verdict, reasoning included.")

    @property
    def protocol(self) -> Literal["openai", "anthropic"]:
        return "openai" if self.executor == "llama.cpp" else self.executor or vendor_executor(self.model)

    @property
    def grader(self) -> str:
        return f"judge:{public_name(self.model)}"

    @property
    def key(self) -> str:
        local = (
            [self.executor, self.quantization, LOCAL_JUDGE_VERSION] if self.executor == "llama.cpp" else []
        )
        routing = filter(None, [self.extra_headers, self.extra_query])
        return digest_data([self.protocol, self.model, self.base_url, self.revision, *local, *routing])


def vendor_executor(model: str) -> Literal["openai", "anthropic"]:
    return "anthropic" if model.lower().startswith("claude-") else "openai"


class Waiver(Typed):
    """Takes a scenario out of one variant's tests. Every report shows it."""

    scenario: Name
    model: Annotated[Name, AfterValidator(public_name)]
    variant: Name
    reason: Text


class Sampling(Frozen):
    """None only where imported results do not say."""

    temperature: float | None
    seed: int | None
    max_tokens: int | None


class Cell(Frozen):
    """One model under one variant."""

    key: str  # the part of a reply's identity that the model, variant and sampling settings give
    model_id: str
    baseline_id: str
    executor: Executor
    model: str
    variant: Variant
    managed: bool  # driftboard starts its engine
    base_url: str | None = None
    api_key_env: str | None = None
    revision: str | None = None
    hardware: str | None = None
    price: Price | None = None

    @property
    def variant_id(self) -> str:
        return self.variant.id

    @property
    def is_baseline(self) -> bool:
        return self.variant.id == self.baseline_id

    @property
    def label(self) -> str:
        return f"{self.model_id} / {self.variant.id}"

    def public(self) -> "Cell":
        """The cell as it may be stored and published: without its endpoint, a key or any local path."""
        private = {"base_url": None, "api_key_env": None}
        variant = self.variant.model_copy(
            update={
                **private,
                **_public_names(
                    self.variant, "model", "quantization", "attention", "kv_cache", "speculative"
                ),
                "extra_headers": {},
                "extra_query": {},
                "engine_args": masked_flags(self.variant.engine_args),
                "extra_body": masked(self.variant.extra_body),
            }
        )
        names = _public_names(self, "model", "revision", "hardware")
        return self.model_copy(update={**private, **names, "variant": variant})


def _public_names(owner: Frozen, *fields: str) -> dict[str, str]:
    return {field: public_name(name) for field in fields if (name := getattr(owner, field))}


class ExperimentFile(Typed):
    """What to run. Paths are relative to this file."""

    name: Name | None = Field(None, description="By default the folder's name.")
    description: str = ""
    scenarios: Annotated[tuple[ScenarioEntry, ...], OneOrMany] = Field(
        description="Files, folders (read recursively), tables, `builtin:` sets and `builtin:` scenario ids."
    )
    models: Annotated[tuple[Model, ...], OneOrMany] = Field(min_length=1)
    variants: Variants = Field((Variant(id="baseline"),), description="The first is the baseline.")
    judge: Judge | None = Field(None, description="Without one, the keyless grader `rules` is used.")
    rubrics: dict[Annotated[Name, AnyCase], Text] = Field(
        {}, description="Your own rubrics for the judge: a rubric's or domain's name, and its text file."
    )
    thresholds: Thresholds = Thresholds()
    accepted: Annotated[tuple[Waiver, ...], OneOrMany] = Field((), description="Waivers for the gate.")
    gate_tags: Annotated[tuple[Name, ...], OneOrMany] = Field(
        (), description="Tags that get a test of their own, as domains do."
    )
    divergence: bool | None = Field(
        None, description="Measure how far each variant is from its baseline. By default on local engines."
    )
    n_trials: int = Field(1, ge=1, le=limits.TRIALS, description="How often each scenario is asked.")
    temperature: float = Field(0.0, ge=0, le=2)
    seed: int = Field(
        42,
        ge=0,
        lt=2**31,
        description="Each sampled conversation's own seed is drawn from it. If you set it, a remote endpoint "
        "gets seed + t - 1 in trial t, for all scenarios alike.",
    )
    max_tokens: int = Field(1024, ge=1, le=1_000_000, description="The longest reply.")
    concurrency: int = Field(8, ge=1, le=1024, description="Requests in flight to one remote endpoint.")
    timeout_s: float = Field(600, gt=0, description="How long one request may take before it is retried.")
    publish: bool = Field(False, description="Only with `true` may it enter a release, the site or the Hub.")

    @model_validator(mode="after")
    def _cells_are_distinct(self) -> Self:
        require_unique([public_name(model.id) for model in self.models], "models", "id")
        require_unique([variant.id for variant in self.variants], "variants", "id")
        if not self.scenarios and not self.imported:
            raise FieldError("scenarios", problem="name at least one file, folder or `builtin:` set.")
        for position, model in enumerate(self.models):
            try:
                require_unique([variant.id for variant in model.variants or ()], "variants", "id")
                _require_reachable(self._cells_of(model))
            except FieldError as error:
                raise FieldError("models", position, *error.location, problem=str(error)) from None
            if any((cell.executor == "imported") != self.imported for cell in self._cells_of(model)):
                raise FieldError(
                    "models",
                    position,
                    "executor",
                    problem="imported results need an experiment of their own.",
                )
        return self

    @property
    def imported(self) -> bool:
        return self.models[0].executor == "imported"

    @property
    def sampling(self) -> Sampling:
        return Sampling(temperature=self.temperature, seed=self.seed, max_tokens=self.max_tokens)

    def samples(self, cell: Cell) -> bool:
        return bool(cell.variant.extra_body.get("temperature", self.temperature))

    def shares_seed(self, cell: Cell) -> bool:
        """One seed gives every scenario the same random numbers, so it is sent only where it is asked for."""
        return not self.samples(cell) or ("seed" in self.model_fields_set and not cell.managed)

    def cells(self) -> tuple[Cell, ...]:
        """Every cell, model by model, each baseline first."""
        by_key: dict[str, Cell] = {}
        for cell in (cell for model in self.models for cell in self._cells_of(model)):
            # A model listed again under another id is a repeat, and must get replies of its own.
            key = digest_data([cell.key, cell.model_id]) if cell.key in by_key else cell.key
            by_key[key] = cell.model_copy(update={"key": key})
        return tuple(by_key.values())

    def _cells_of(self, model: Model) -> list[Cell]:
        variants = model.variants or self.variants
        return [self._cell(model, variant, variants[0].id) for variant in variants]

    def _cell(self, model: Model, variant: Variant, baseline_id: str) -> Cell:
        name = variant.model or model.model or model.id
        executor = variant.executor or model.executor
        if executor != model.executor:  # one provider's address, key and price are not another's
            model = Model(id=model.id, revision=model.revision)
        base_url = variant.base_url or model.base_url
        extras = {
            "extra_headers": model.extra_headers | variant.extra_headers,
            "extra_query": model.extra_query | variant.extra_query,
        }
        variant = variant.model_copy(update=extras)
        apart = {"description", "executor", "model", "base_url", "api_key_env", "price"}
        settings = variant.model_dump(mode="json", exclude_defaults=True, exclude=apart)
        identity = [executor, name, base_url, model.revision, settings, self.sampling.as_data()]
        return Cell(
            key=digest_data(identity),
            model_id=public_name(model.id),  # it is also the name to ask for, which may be a path
            baseline_id=baseline_id,
            executor=executor,
            model=name,
            variant=variant,
            managed=executor in ENGINES and base_url is None,
            base_url=base_url,
            api_key_env=variant.api_key_env or model.api_key_env,
            revision=model.revision,
            hardware=model.hardware,
            price=variant.price or model.price,
        )


def _require_reachable(cells: list[Cell]) -> None:
    first_at: dict[str, Cell] = {}
    for cell in cells:
        if cell.base_url and cell.executor in ENGINES and not ENGINES[cell.executor].takes_base_url:
            raise FieldError(
                "base_url",
                problem=f"driftboard starts {cell.executor} itself. For a running server, set "
                "`executor: openai`.",
            )
        if cell.managed or cell.executor in ("mock", "imported"):
            continue
        routing = [cell.variant.extra_headers, cell.variant.extra_query]
        other = first_at.setdefault(digest_data([cell.executor, cell.base_url, cell.model, routing]), cell)
        if other.variant.serving_settings() != cell.variant.serving_settings():
            raise FieldError(
                problem=f"variants `{other.variant_id}` and `{cell.variant_id}` differ in a serving setting, "
                "yet both ask for the same endpoint and model, so the optimization cannot be applied. "
                "Give each its own `base_url` or `model`."
            )
