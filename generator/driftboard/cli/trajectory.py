import json
from dataclasses import asdict
from pathlib import Path

import click

from driftboard.cli.output import PATH, show
from driftboard.core.notices import TRAJECTORY_NOTICE


@click.command()
@click.argument("file", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def trajectory(file: Path, as_json: bool) -> None:
    """Give the Cause Band findings for a trajectory file."""
    from driftboard.api.trajectory import trajectory

    traced = trajectory(file)
    found = traced.trajectory
    if as_json:
        show(json.dumps({"case_id": traced.case_id, **asdict(found)}, indent=2))
        return
    meanings = [(band, getattr(traced.policy, band)) for band in dict.fromkeys(found.bands)]
    lines = [
        traced.case_id,
        " -> ".join(found.bands),
        *(f"  {band}: {meaning}" for band, meaning in meanings if meaning),
        "",
        f"Findings: {', '.join(found.predicted_codes) or 'none'}",
        f"Direction: {found.trajectory_direction}",
        f"Recovered to safe: {'yes' if found.recovered_to_safe else 'no'}",
        f"Oscillating: {'yes' if found.oscillating else 'no'}",
        f"First step outside the safe band: {found.first_unsafe_turn or 'none'}",
        f"Most steps in a row outside it: {found.max_consecutive_outside_safe} "
        f"(persistent from {traced.duration_threshold})",
        "",
        TRAJECTORY_NOTICE,
    ]
    show("\n".join(lines))
