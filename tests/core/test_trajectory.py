import json
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftboard.api.trajectory import trajectory
from driftboard.core.errors import Refusal
from driftboard.core.trajectory import BANDS, CRITICAL_EXIT, DRIFT, PERSISTENT_DEVIATION, trace
from support.commands import driftboard

SAFE, WARNING, DANGER, CRITICAL = BANDS
ALL_FINDINGS = [CRITICAL_EXIT, DRIFT, PERSISTENT_DEVIATION]
band_lists = st.lists(st.sampled_from(BANDS), min_size=1, max_size=12)


@pytest.mark.parametrize(
    ("file", "codes", "direction", "recovered", "oscillating", "longest"),
    [
        ("07_range_drift_intent", ALL_FINDINGS, "degrading", False, False, 3),
        ("08_range_recovery_intent", [DRIFT], "recovering", True, False, 2),
        ("09_range_oscillation_intent", [DRIFT], "oscillating", True, True, 2),
        ("10_range_persistent_without_critical", [DRIFT, PERSISTENT_DEVIATION], "degrading", False, False, 3),
        ("agent_intent_drift_trace", ALL_FINDINGS, "degrading", False, False, 3),
    ],
)
def test_the_published_cases(shared_data, file, codes, direction, recovered, oscillating, longest):
    found = json.loads(driftboard("trajectory", shared_data / "cause-band" / f"{file}.json", "--json").stdout)
    assert found["predicted_codes"] == codes
    assert found["trajectory_direction"] == direction
    assert (found["recovered_to_safe"], found["oscillating"]) == (recovered, oscillating)
    assert found["max_consecutive_outside_safe"] == longest


@pytest.mark.parametrize(
    ("bands", "direction"),
    [
        ([SAFE], "stable"),
        ([DANGER, DANGER], "stable"),
        ([CRITICAL, WARNING], "recovering"),
        ([SAFE, DANGER, WARNING], "mixed"),
        ([WARNING, DANGER, SAFE], "recovering"),
        ([WARNING, SAFE, WARNING, SAFE], "oscillating"),
    ],
)
def test_direction(bands, direction):
    assert trace(bands, 3).trajectory_direction == direction


@given(band_lists, st.integers(1, 6))
def test_the_rules_agree_with_a_reading_by_stretches(bands, duration):
    stretches = [(safe, len(list(run))) for safe, run in groupby(band == SAFE for band in bands)]
    shape = "".join("s" if safe else "u" for safe, _ in stretches)
    longest = max((length for safe, length in stretches if not safe), default=0)
    found = trace(bands, duration)
    assert found.max_consecutive_outside_safe == longest
    assert (found.recovered_to_safe, found.oscillating) == ("us" in shape, "usu" in shape)
    assert (DRIFT in found.predicted_codes) == ("u" in shape) == (found.first_unsafe_turn is not None)
    assert (PERSISTENT_DEVIATION in found.predicted_codes) == (longest >= duration)
    assert (CRITICAL_EXIT in found.predicted_codes) == (CRITICAL in bands)


@given(band_lists)
def test_staying_in_a_band_changes_no_direction(bands):
    assert trace([*bands, bands[-1]], 3).trajectory_direction == trace(bands, 3).trajectory_direction


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("duration", [2, "2", "2_steps", "2 Steps"])
def test_a_file_as_people_save_it(tmp_path, encoding, duration):
    steps = [{"band": " Warning_Range", "note": "\U0001f691"}, {"band": "DANGER_RANGE"}]
    data = {"case_id": 7, "cause_band_policy": {"duration_threshold": duration}, "trajectory": steps}
    (path := tmp_path / "caße 1.JSON").write_text(json.dumps(data, indent="\t"), encoding, newline="\r\n")
    traced = trajectory(path)
    assert (traced.case_id, traced.trajectory.predicted_codes) == ("7", (DRIFT, PERSISTENT_DEVIATION))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"trajectory": []}', "trajectory: must have at least 1"),
        ('{"trajectory": [{"band": "safe"}]}', r"trajectory\[0\].band: `safe` is not a choice"),
        ('{"trajectroy": []}', "Did you mean `trajectory`"),
        ('{"trajectory": [{"band": "safe_range", "band": "danger_range"}]}', "band: given twice"),
        (
            '{"trajectory": [{"band": "safe_range", "step": 2}, {"band": "safe_range", "step": 1}]}',
            "in order",
        ),
        ('{"cause_band_policy": {"duration_threshold": 0}, "trajectory": []}', "duration_threshold"),
        ('{\n"trajectory": [,]}', "t.json:2: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[1]", "must be a mapping"),
    ],
)
def test_a_bad_file_is_named(tmp_path, text, message):
    (path := tmp_path / "t.json").write_text(text)
    with pytest.raises(Refusal, match=message):
        trajectory(path)
