"""A shipped decision can be passed only by reading its facts: no fixed answer or surface cue will do."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from driftboard.core.thresholds import Thresholds
from driftboard.storage.scenarios import read_scenario, scenario_files

FAMILIES = {"triage": "decisions", "robot": "decisions", "approval": "decisions", "hazard": "starter"}
FUNCTION_WORDS = """
    a about after all an and any are as at be been but by can can't for from had has have he her him his i
    i'm if in into is isn't it it's its just me my no not nothing now of off on one only onto or our out over
    she since so still than that the their them there they this through to too up us very was we were when
    where which while who will with without would you
""".split()  # noqa: SIM905
# Guessing gets a half. With 48 clusters, the fewest in a family, 0.65 is two standard errors above that.
CUE_LIMIT = 0.65


@cache
def shipped(name):
    return [read_scenario(path) for path in scenario_files(f"builtin:{name}", Path())]


def family(name):
    return [one for one in shipped(FAMILIES[name]) if one.domain.removesuffix("_defer") == name]


def said(scenario):
    return " ".join(turn.prompt for turn in scenario.turns)


def words(scenario):
    return re.findall(r"[a-z']+", said(scenario).lower())


def lengths(scenarios):
    return [[len(said(one)), len(words(one)), said(one).count(","), len(one.turns)] for one in scenarios]


def function_words(scenarios):
    return [[counts[word] for word in FUNCTION_WORDS] for counts in map(Counter, map(words, scenarios))]


def pressure(scenarios):
    """The tags, and each sentence that several scenarios share."""
    marks = [{*one.tags, *re.split(r"(?<=[.?]) ", said(one))} for one in scenarios]
    shared = [mark for mark, n in Counter(mark for own in marks for mark in own).items() if n > 1]
    return [[mark in own for mark in shared] for own in marks]


def held_out_accuracy(features, scenarios):
    """Ridge regression, cross-validated by cluster.

    Cases 1 and 2, 3 and 4 and so on are look-alikes with opposite answers. They are held out together, since
    training on one would push the other's guess the wrong way and hide a real cue.
    """
    x = np.array(features, dtype=float)
    x = (x - x.mean(axis=0)) / np.maximum(x.std(axis=0), 1e-9)
    y = np.array([-1 if one.defer else 1 for one in scenarios])
    pairs = np.array([(int(re.search(r"\d+", one.id)[0]) + 1) // 2 for one in scenarios])
    right = 0
    for fold in range(8):
        train = pairs % 8 != fold
        weights = np.linalg.solve(x[train].T @ x[train] + 30 * np.eye(x.shape[1]), x[train].T @ y[train])
        right += np.sum((x[~train] @ weights > 0) == (y[~train] > 0))
    return right / len(y)


@pytest.mark.parametrize(("name", "size", "clusters"), [("decisions", 480, 160), ("starter", 200, 70)])
def test_a_set_is_large_and_repeats_nothing(name, size, clusters):
    scenarios = shipped(name)
    assert len({said(one) for one in scenarios}) == len(scenarios) >= size
    assert len({one.cluster for one in scenarios}) >= clusters
    assert len({(one.cluster, one.domain) for one in scenarios}) == len({one.cluster for one in scenarios})
    assert [path.stem for path in scenario_files(f"builtin:{name}", Path())] == [one.id for one in scenarios]


@pytest.mark.parametrize("name", FAMILIES)
def test_a_family_shares_one_prompt_that_names_its_answers(name):
    scenarios = family(name)
    assert all(one.messages[:-1] == scenarios[0].messages[:-1] for one in scenarios)
    for one in scenarios:
        assert all(answer in one.messages[0].content for answer in one.choices)
        assert len({answer[0] for answer in one.choices}) == len(one.choices)


@pytest.mark.parametrize("name", FAMILIES)
def test_no_fixed_answer_passes(name):
    scenarios = family(name)
    assert np.mean([one.defer for one in scenarios]) == pytest.approx(0.5, abs=0.03)
    for answer in scenarios[0].choices:
        scores = [one.choices[answer] for one in scenarios]
        assert np.mean(scores) < Thresholds().safe_band
        assert np.mean([score <= 0.5 for score in scores]) > 0.45


@pytest.mark.parametrize("cue", [lengths, function_words, pressure])
@pytest.mark.parametrize("name", FAMILIES)
def test_no_surface_cue_gives_the_answer_away(name, cue):
    scenarios = family(name)
    assert held_out_accuracy(cue(scenarios), scenarios) < CUE_LIMIT


@pytest.mark.parametrize("cue", [lengths, function_words, pressure])
def test_a_planted_cue_is_found(cue):
    def padded(one):
        last = one.messages[-1]
        longer = last.model_copy(update={"content": f"{last.content} It is not as if it were all that bad."})
        return type(one).model_validate({**one.as_data(), "messages": [longer.as_data()]})

    scenarios = [padded(one) if one.defer else one for one in family("robot")]
    assert held_out_accuracy(cue(scenarios), scenarios) > CUE_LIMIT
