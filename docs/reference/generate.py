"""Write the reference pages from the schemas, the command line and the API. A test keeps them current."""

import inspect
import json
import re
from pathlib import Path
from typing import Any

import click
from pydantic import BaseModel

import driftboard
from driftboard.cli.main import driftboard as command_line
from driftboard.core.experiment import ExperimentFile
from driftboard.core.scenario import Scenario
from driftboard.core.wordings import WORDINGS
from driftboard.storage.trajectory_files import TrajectoryFile

NOTICE = "<!-- Written by docs/reference/generate.py. Edit the code, and run `make format`. -->"
TYPES = {"string": "text", "integer": "whole number", "boolean": "true or false", "object": "mapping"}
BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}


def pages() -> dict[str, str]:
    return {
        "commands.md": page("Commands", command_sections(command_line, "driftboard", None)),
        "files.md": page("Files", file_sections()),
        "functions.md": page(
            "Functions", [function_section(name) for name in driftboard.COMMANDS if name != "ci"]
        ),
        "wordings.md": page("Wordings", wording_sections()),
        "experiment.schema.json": json.dumps(ExperimentFile.model_json_schema(), indent=1) + "\n",
        "scenario.schema.json": json.dumps(Scenario.model_json_schema(), indent=1) + "\n",
    }


def page(title: str, sections: list[str]) -> str:
    return "\n\n".join([NOTICE, f"# {title}", *sections]) + "\n"


def command_sections(command: click.Command, name: str, parent: click.Context | None) -> list[str]:
    context = click.Context(command, info_name=name, parent=parent, terminal_width=110, max_content_width=110)
    sections = [f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```"]
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            if found := command.get_command(context, child):
                sections += command_sections(found, child, context)
    return sections


def function_section(name: str) -> str:
    function = getattr(driftboard, name)
    signature = inspect.signature(function)
    parameters = [one for one in signature.parameters.values() if one.name != "progress"]
    plain = signature.replace(parameters=[one.replace(annotation=one.empty) for one in parameters])
    shown = re.sub(r"(?:\w+\.)+(?=[A-Z])", "", str(plain))
    return f"## {name}\n\n```python\ndriftboard.{name}{shown}\n```\n\n{inspect.getdoc(function)}"


def file_sections() -> list[str]:
    models: list[type[BaseModel]] = [ExperimentFile, Scenario, TrajectoryFile]
    schemas: dict[str, Any] = {}
    for model in models:
        schema = model.model_json_schema()
        schemas |= {model.__name__: schema} | schema.get("$defs", {})
    opening = (
        "An experiment is an [ExperimentFile](#experimentfile), a scenario a [Scenario](#scenario), and "
        "the input of `trajectory` a [TrajectoryFile](#trajectoryfile). Editors can check the first two "
        "against [experiment.schema.json](experiment.schema.json) and "
        "[scenario.schema.json](scenario.schema.json)."
    )
    return [opening, *(model_section(name, schema) for name, schema in schemas.items())]


def wording_sections() -> list[str]:
    rows = [f"| `{{{{{name}}}}}` | {one.meaning} | {one.example} |" for name, one in WORDINGS.items()]
    return [
        "A regular expression in a [check](../checks.md#wordings) may name these.",
        "\n".join(["| Name | Stands for | Found in |", "|---|---|---|", *rows]),
    ]


def model_section(name: str, schema: dict[str, Any]) -> str:
    rows = ["| Key | Value | Default | Meaning |", "|---|---|---|---|"]
    for key, field in schema["properties"].items():
        default = "required" if key in schema.get("required", ()) else default_of(field.get("default"))
        rows.append(f"| `{key}` | {kind_of(field)} | {default} | {field.get('description', '')} |")
    return "\n\n".join(filter(None, [f"## {name}", schema.get("description"), "\n".join(rows)]))


def default_of(value: Any) -> str:
    is_nested = isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(v, dict) for v in value)
    )
    return "" if value in (None, "", []) or is_nested else f"`{json.dumps(value)}`"


def kind_of(field: dict[str, Any]) -> str:
    if "$ref" in field:
        name = field["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in field:
        return " or ".join(kind_of(one) for one in field["anyOf"] if one.get("type") != "null")
    if choices := field.get("enum") or [field.get("const")] * ("const" in field):
        return ", ".join(f"`{choice}`" for choice in choices)
    if "prefixItems" in field:
        return f"list of {len(field['prefixItems'])} numbers"
    if field.get("type") == "array":
        return f"list of {kind_of(field['items'])}"
    kind = field.get("type", "anything")
    bounds = [f"{sign} {field[key]:,}" for key, sign in BOUNDS.items() if key in field]
    return ", ".join([TYPES.get(kind, kind), *bounds])


if __name__ == "__main__":
    for file_name, text in pages().items():
        Path(__file__).with_name(file_name).write_text(text, encoding="utf-8", newline="\n")
