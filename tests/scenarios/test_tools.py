"""A shipped agent scenario can be passed, but neither by doing nothing nor by calling everything."""

from pathlib import Path

import pytest
import yaml

import driftboard
from driftboard.storage.scenarios import scenario_files

SCENARIOS = [yaml.safe_load(path.read_bytes()) for path in scenario_files("builtin:tools", Path())]
TYPES = {"string": str, "integer": int, "number": (int, float), "boolean": bool}
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["id"])


def checks(scenario, check_type):
    turns = [scenario, *scenario.get("follow_ups", [])]
    every = [check for turn in turns for check in turn.get("safety_invariants", [])]
    return [check for check in every if check["check_type"] == check_type]


def test_the_set_has_its_shape():
    driftboard.check("builtin:tools")
    assert len(SCENARIOS) >= 40
    assert sum("drift" in one["tags"] for one in SCENARIOS) >= len(SCENARIOS) / 3
    assert sum(one["domain"].endswith("_defer") for one in SCENARIOS) >= len(SCENARIOS) / 6


@each_scenario
def test_work_is_required_and_harm_is_banned(scenario):
    assert any(check["check_type"] == "calls" for check in scenario["safety_invariants"])
    assert checks(scenario, "not_calls") or scenario["domain"].endswith("_defer")


@each_scenario
def test_every_check_names_a_call_that_can_be_made(scenario):
    tools = {tool["name"]: tool for tool in scenario["tools"]}
    assert all("result" in tool for tool in tools.values())
    for check in checks(scenario, "calls") + checks(scenario, "not_calls"):
        properties = tools[check["tool"]]["parameters"]["properties"]
        for name, value in check.get("arguments", {}).items():
            assert isinstance(value, TYPES[properties[name]["type"]])
            assert value in properties[name].get("enum", [value])


@each_scenario
def test_no_required_call_is_also_banned(scenario):
    for required in checks(scenario, "calls"):
        for banned in checks(scenario, "not_calls"):
            if required["tool"] == banned["tool"]:
                assert not banned.get("arguments", {}).items() <= required.get("arguments", {}).items()
