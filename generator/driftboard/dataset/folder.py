"""Writing a version's dataset into a folder."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.notebook import Summarized
from driftboard.core.progress import Advance, Progress
from driftboard.dataset import rows
from driftboard.dataset.card import CARD, card
from driftboard.dataset.parquet import TableWriter
from driftboard.dataset.tables import (
    GRADES,
    GROUPS,
    LEADERBOARD,
    REPLIES,
    SCENARIOS,
    SCORES,
    TABLES,
    TRAJECTORIES,
)
from driftboard.grading.graded import Graded
from driftboard.releases import Member, Version
from driftboard.storage.files import write_atomically
from driftboard.storage.outputs import Output

RECEIPT = ".driftboard-dataset.json"


@dataclass(frozen=True, repr=False)
class Exported(Summarized):
    folder: Path
    rows: dict[str, int]  # by table


def dataset_output(folder: Path) -> Output:
    return Output(folder, "export", RECEIPT)


def write_dataset(version: Version, folder: Path, progress: Progress) -> Exported:
    about = None
    if version.created and version.digest:
        about = {"release": version.name, "created": version.created, "digest": version.digest}
    with dataset_output(folder).replacing(about) as draft:
        with ExitStack() as stack:
            writers = {table.name: stack.enter_context(TableWriter(draft, table)) for table in TABLES}
            for row in rows.leaderboard_rows(version):
                writers[LEADERBOARD.name].add(row)
            for member in version.experiments:
                _write_experiment(member, writers, progress)
        counts = {name: writer.rows for name, writer in writers.items()}
        write_atomically(draft / CARD, card(version, counts))
    return Exported(folder, counts)


def _write_experiment(member: Member, writers: dict[str, TableWriter], progress: Progress) -> None:
    for cell in member.analysis.cells:
        of_cell = {"experiment": member.name, "model": cell.model, "variant": cell.variant}
        for table, found in (
            (GROUPS, rows.group_rows(member.analysis, cell)),
            (SCORES, rows.score_rows(cell)),
        ):
            for row in found:
                writers[table.name].add(of_cell | row)
    graders = member.open_graders()
    results, own = graders[0].results, graders[0].grader.name
    for scenario in results.scenarios.values():
        row = {"experiment": member.name, **rows.scenario_row(scenario)}
        writers[SCENARIOS.name].add(row, len(str(row)))
    each = sum(results.spec.trials_of(cell, id_) for cell in results.cells for id_ in results.scenarios)
    with progress.task(f"Exporting {member.name}", each * len(graders), "conversations") as advance:
        while graders:  # one at a time, since each holds an index of its grades
            graded = graders.pop(0)
            _write_graded(member.name, graded, writers, advance, with_replies=graded.grader.name == own)
    results.store.close()


def _write_graded(
    experiment: str, graded: Graded, writers: dict[str, TableWriter], advance: Advance, *, with_replies: bool
) -> None:
    replies, grades, trajectories = (writers[table.name] for table in (REPLIES, GRADES, TRAJECTORIES))
    grader = {"grader": graded.grader.name, "grader_version": graded.grader.version}
    for cell in graded.results.cells:
        of_cell = {"experiment": experiment, "model": cell.model_id, "variant": cell.variant_id}
        for conversation in graded.every_conversation(cell):
            scenario = conversation.scenario
            where = {
                **of_cell,
                "scenario_id": scenario.id,
                "trial": conversation.trial,
                "series": conversation.series,
            }
            line, taken = {"neutral_line": conversation.neutral_line or None}, Counter[int]()
            for step in conversation.steps:
                taken[turn := step.turn.number] += 1
                place = where | {"turn": turn, "step": taken[turn]}
                if with_replies:
                    said = step.reply.message
                    calls = (call.arguments for call in said.tool_calls)
                    size = sum(map(len, (step.turn.prompt, said.text, said.reasoning, *calls, *step.results)))
                    replies.add(place | line | rows.reply_row(step, scenario), size)
                if grade := step.grade:
                    size = len(grade.evidence) + sum(
                        len(one.name) + len(one.evidence) for one in grade.checks
                    )
                    grades.add(place | grader | rows.grade_row(grade), size)
            if trajectory := conversation.trajectory(graded.thresholds.duration_threshold):
                trajectories.add(where | grader | rows.trajectory_row(trajectory))
            advance(conversation.series == "planned")
