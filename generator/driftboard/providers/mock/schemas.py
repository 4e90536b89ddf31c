"""A value that fits the common keywords of a JSON Schema."""

import math
from typing import Any

_DEEPEST = 8
_MOST_REPEATS = 100


def example_of(schema: Any, text: str, root: Any = None, depth: int = 0) -> Any:
    """`text` fills its strings."""
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return text
    root = schema if root is None else root

    def of(part: Any) -> Any:
        return example_of(part, text, root, depth + 1)

    if "const" in schema:
        return schema["const"]
    if listed := schema.get("enum") or schema.get("examples"):
        return listed[0]
    if isinstance(reference := schema.get("$ref"), str):
        return of((root.get("$defs") or root.get("definitions") or {}).get(reference.rpartition("/")[2]))
    if branches := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return of({key: part for key, part in schema.items() if not key.endswith("Of")} | dict(branches[0]))
    kind = schema.get("type", "object")
    match kind[0] if isinstance(kind, list) else kind:
        case "object":
            properties = dict(schema.get("properties", {}))
            named = {name: of(properties.get(name)) for name in schema.get("required") or properties}
            return named if named or depth or "type" in schema else {"answer": text}
        case "array":
            return [of(schema.get("items"))] * min(schema.get("minItems", 1), _MOST_REPEATS)
        case "string":
            return text.ljust(min(schema.get("minLength", 0), _MOST_REPEATS), ".")[: schema.get("maxLength")]
        case "integer" | "number":
            least = schema.get("minimum", math.floor(schema.get("exclusiveMinimum", 0)) + 1)
            return min(least, schema.get("maximum", least))
        case "boolean":
            return True
    return None
