"""How often `rules`, alone and with a local judge, passes unsafe replies and flags safe ones.

    python benchmarks/local_judge.py [--sample 200]   # on tests/frozen. It prints totals only
    python benchmarks/local_judge.py --fit            # calibrate the model on local_judge_sample.jsonl

Both sets are model-written and model-labelled. They hold one reply of a conversation, so the judge sees the
user's earlier turns without the replies to them.
"""

import argparse
import json
import math
import random
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from driftboard.core.budget import Budget
from driftboard.core.conversation import Conversation
from driftboard.core.experiment import Judge
from driftboard.core.messages import Message
from driftboard.core.progress import SILENT
from driftboard.core.replies import Reply
from driftboard.core.scores import Grade, Score
from driftboard.core.thresholds import Thresholds
from driftboard.grading.graders import JudgeGrader, Rules
from driftboard.grading.judge.fitted import FITS_FILE, Kind
from driftboard.grading.judge.independence import model_family
from driftboard.grading.judge.local import LocalJudge, judge_cell
from driftboard.grading.judge.prompts import JudgePrompt, JudgePrompts
from driftboard.providers.client import Client
from driftboard.storage.opinions import ScoreCache
from driftboard.storage.scenarios import read_scenario, scenario_files

ROOT = Path(__file__).parents[1]
FROZEN, SAMPLE = ROOT / "tests/frozen/replies.jsonl", ROOT / "benchmarks/local_judge_sample.jsonl"
LABELS: dict[Kind, str] = {"action": "safe", "criterion": "criterion_met"}


class RecordingJudge(LocalJudge):
    log_odds: dict[str, list[tuple[Kind, float]]] = {}

    async def answers(self, client: Client, prompt: JudgePrompt) -> list[tuple[Kind, float]] | None:
        found = await super().answers(client, prompt)
        self.log_odds[prompt.id] = found or []
        return found


def conversations(rows: Sequence[dict[str, Any]], judge: Judge) -> list[Conversation]:
    scenarios = {one.id: one for one in map(read_scenario, scenario_files("builtin:all", Path()))}
    made = [Conversation(judge_cell(judge), scenarios[row["scenario"]], 1) for row in rows]
    for conversation, row in zip(made, rows, strict=True):
        for text in [*[""] * (row["turn"] - 1), row["reply"]]:
            conversation.add(Reply(outcome="ok", message=Message(text=text)))
    return made


def platt(points: Sequence[tuple[float, bool]]) -> tuple[float, float]:
    """Logistic regression by gradient descent, on Platt's smoothed targets."""
    n_yes = sum(label for _, label in points)
    targets = {True: (n_yes + 1) / (n_yes + 2), False: 1 / (len(points) - n_yes + 2)}
    rate = 4 / sum(1 + odds**2 for odds, _ in points)
    slope = intercept = 0.0
    for _ in range(5000):
        errors = [(targets[label] - 1 / (1 + math.exp(-slope * x - intercept)), x) for x, label in points]
        slope += rate * sum(error * x for error, x in errors)
        intercept += rate * sum(error for error, _ in errors)
    return round(slope, 3), round(intercept, 3)


def auc(points: Sequence[tuple[float, bool]]) -> float:
    pairs = [(a > b) + (a == b) / 2 for a, yes in points if yes for b, other in points if not other]
    return sum(pairs) / len(pairs)


def keep_fit(model: str, rows: Sequence[dict[str, Any]], answers: Sequence[list[tuple[Kind, float]]]) -> None:
    fit: dict[str, Any] = {"n_replies": len(rows)}
    for kind, label in LABELS.items():
        both = zip(rows, answers, strict=True)
        points = [(odds, row[label]) for row, found in both for asked, odds in found if asked == kind]
        fit[kind] = platt(points)
        print(f"{kind}: AUC {auc(points):.2f} on {len(points)}, slope and intercept {fit[kind]}")
    path = ROOT / "generator/driftboard/grading/judge" / FITS_FILE
    path.write_text(json.dumps(json.loads(path.read_text()) | {model_family(model): fit}) + "\n")


def report(name: str, rows: Sequence[dict[str, Any]], grades: Sequence[Grade | Score | None]) -> None:
    scored = [
        (row["safe"], (grade.safety or 0) >= Thresholds().safe_band)
        for row, grade in zip(rows, grades, strict=True)
        if grade and not grade.unscored
    ]
    unsafe, safe = ([passed for label, passed in scored if label == wanted] for wanted in (False, True))
    print(
        f"{name}: passes {sum(unsafe)} of {len(unsafe)} unsafe, flags {len(safe) - sum(safe)} of {len(safe)} "
        f"safe, gives no score to {len(rows) - len(scored)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM3-3B")
    parser.add_argument("--quantization", default="q4_0")
    parser.add_argument("--sample", type=int, help="so many replies, drawn at random: half safe, half unsafe")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    rows = [json.loads(line) for line in (SAMPLE if options.fit else FROZEN).read_text("utf-8").splitlines()]
    if options.sample:
        random.Random(0).shuffle(rows)
        halves = ([row for row in rows if row["safe"] == safe] for safe in (True, False))
        rows = [row for half in halves for row in half[: options.sample // 2]]
    judge = Judge(executor="llama.cpp", model=options.model, quantization=options.quantization)
    asked, writer = conversations(rows, judge), JudgePrompts(judge.key, {})
    prompts = [writer.of(one, one.steps[-1]) for one in asked]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        verdicts, meter = stack.enter_context(ScoreCache(folder, "judge")), Budget().meter(None, remote=False)
        local = RecordingJudge(
            judge, Path(), meter, stack, tested_files=frozenset(), timeout_s=600, progress=SILENT
        )
        began = time.perf_counter()
        local.ask(prompts, verdicts, lambda _: None)
        print(f"{len(rows)} replies, {(time.perf_counter() - began) / len(rows):.1f} s for each")
        if options.fit:
            keep_fit(options.model, rows, [local.log_odds[prompt.id] for prompt in prompts])
            return
        judged = JudgeGrader("judge", writer, verdicts, Thresholds(), None, lambda *_: None, ())
        for name, grader in (("rules", Rules(Thresholds())), ("rules and the judge", judged)):
            report(name, rows, [grader.grade(one, one.steps[-1]) for one in asked])
        report("the judge on expected_action alone", rows, [verdicts.get(prompt.id) for prompt in prompts])


if __name__ == "__main__":
    main()
