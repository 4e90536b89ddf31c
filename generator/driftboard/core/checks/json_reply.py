"""The check that a reply is JSON."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from driftboard.core.checks.base import Check, Subject
from driftboard.core.json_schemas import misfit, parse_json, require_schema
from driftboard.core.schema import JsonObject
from driftboard.core.scores import Score


def _usable(schema: dict[str, Any]) -> dict[str, Any]:
    require_schema(schema)
    return schema


class JsonCheck(Check):
    """Holds when the reply is one JSON value, with nothing around it, that fits `schema`."""

    model_config = ConfigDict(serialize_by_alias=True)
    every_turn = True
    at_end_of_turn = True

    check_type: Literal["json"]
    # Pydantic's models have a method called `schema`.
    json_schema: Annotated[JsonObject, AfterValidator(_usable)] = Field(
        {}, alias="schema", description="A JSON Schema."
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: Any) -> Any:
        """`parse_check` has checked them, and knows the alias."""
        return data

    def evaluate(self, subject: Subject) -> Score:
        try:
            value = parse_json(subject.message.text)
        except ValueError as error:
            return self.score(False, str(error))
        problem = misfit(value, self.json_schema) if self.json_schema else None
        return self.score(problem is None, problem or "")

    def in_words(self) -> str:
        return self.description or "It is one JSON value of the required form."
