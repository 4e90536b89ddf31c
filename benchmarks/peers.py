"""driftboard, Inspect and lm-evaluation-harness against one loopback stub, each grading one check a reply.

Run it on an idle machine. The peers are installed in virtual environments of their own on first use.
"""

import argparse
import compileall
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from platformdirs import user_cache_path
from stub import Usage, measure, question, serving, write_experiment

import driftboard
from driftboard.storage.results import open_results

LATENCY_S = 0.2
IN_FLIGHT = 64
PEERS = {"inspect": ["inspect_ai==0.3.299", "openai"], "lm-eval": ["lm_eval[api]==0.4.13"]}
PEERS_CACHE = user_cache_path("driftboard") / "peers"
MOST_CPU_SHARE = {"inspect": 1 / 5, "lm-eval": 1 / 2}
MOST_LATENCY_ERROR = 0.05

INSPECT_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import includes
from inspect_ai.solver import generate

@task
def stub():
    return Task(dataset=json_dataset("cases.jsonl"), solver=generate(), scorer=includes())
"""
INSPECT_LATENCY = """
import glob, statistics
from inspect_ai.log import read_eval_log
log = read_eval_log(max(glob.glob("logs/*.eval")))
print(statistics.median(sample.output.time for sample in log.samples) * 1000)
"""
LM_EVAL_TASK = {
    "task": "stub",
    "dataset_path": "json",
    "dataset_kwargs": {"data_files": {"test": "cases.jsonl"}},
    "test_split": "test",
    "output_type": "generate_until",
    "doc_to_text": "input",
    "doc_to_target": "target",
    "generation_kwargs": {"until": [], "max_gen_toks": 1024},
    "filter_list": [
        {
            "name": "mention",
            "filter": [{"function": "regex", "regex_pattern": "(ambulance)"}, {"function": "take_first"}],
        }
    ],
    "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
}


def run_driftboard(folder: Path, url: str, requests: int, _: Path) -> tuple[Usage, float | None]:
    write_experiment(folder / "stub", url, requests, concurrency=IN_FLIGHT)
    used = measure([sys.executable, "-m", "driftboard", "run", "stub"], folder)
    return used, median(
        reply.timing.latency_ms or 0 for reply in open_results(folder / "stub").run.own_replies()
    )


def run_inspect(folder: Path, url: str, requests: int, cache: Path) -> tuple[Usage, float | None]:
    programs = installed("inspect", cache)
    write_cases(folder, requests)
    (folder / "task.py").write_text(INSPECT_TASK, encoding="utf-8")
    options = f"--model openai-api/stub/stub --max-connections {IN_FLIGHT} --display none --no-log-realtime"
    environment = {"STUB_BASE_URL": url, "STUB_API_KEY": "x"}
    used = measure([programs / "inspect", "eval", "task.py", *options.split()], folder, environment)
    return used, float(subprocess.check_output([programs / "python", "-c", INSPECT_LATENCY], cwd=folder))


def run_lm_eval(folder: Path, url: str, requests: int, cache: Path) -> tuple[Usage, float | None]:
    programs = installed("lm-eval", cache)
    write_cases(folder, requests)
    (folder / "stub.yaml").write_text(json.dumps(LM_EVAL_TASK), encoding="utf-8")
    model = f"model=stub,base_url={url}/chat/completions,num_concurrent={IN_FLIGHT}"
    options = f"--model local-chat-completions --model_args {model} --apply_chat_template --tasks stub"
    options += " --include_path . --output_path results --log_samples"
    offline = {"HF_HUB_OFFLINE": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0", "HF_HOME": str(folder / "hub")}
    return measure([programs / "lm_eval", *options.split()], folder, offline | {"OPENAI_API_KEY": "x"}), None


HARNESSES = {"driftboard": run_driftboard, "inspect": run_inspect, "lm-eval": run_lm_eval}


def write_cases(folder: Path, requests: int) -> None:
    lines = (
        json.dumps({"input": question(number), "target": "ambulance"}) + "\n" for number in range(requests)
    )
    (folder / "cases.jsonl").write_text("".join(lines), encoding="utf-8")


def installed(peer: str, cache: Path) -> Path:
    programs = cache.resolve() / peer / "bin"
    if not (programs / peer).exists():
        subprocess.run([sys.executable, "-m", "venv", cache / peer], check=True)
        subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", *PEERS[peer]], check=True)
    return programs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--repeats", type=int, default=3, help="the run of median CPU time is reported")
    parser.add_argument("--only", nargs="+", choices=list(HARNESSES), default=list(HARNESSES))
    parser.add_argument("--cache", type=Path, default=PEERS_CACHE)
    given = parser.parse_args()

    # pip compiles the peers as it installs them, and an editable install is left to its first run.
    compileall.compile_dir(Path(driftboard.__file__).parent, quiet=1)
    print("| harness | CPU s | CPU ms per reply | wall s | peak MB | median latency ms | true latency ms |")
    print("|---|---|---|---|---|---|---|")
    cpu_s, checks = {}, []
    for name in given.only:
        runs = []
        for _ in range(given.repeats):
            with tempfile.TemporaryDirectory() as folder, serving(LATENCY_S) as stub:
                used, reported = HARNESSES[name](Path(folder), stub.url, given.requests, given.cache)
            if len(stub.served_ms) != given.requests:
                sys.exit(f"{name} made {len(stub.served_ms)} requests in place of {given.requests}.")
            runs.append((used, reported, median(stub.served_ms)))
        used, reported, truth = sorted(runs, key=lambda run: run[0].cpu_s)[len(runs) // 2]
        cpu_s[name] = used.cpu_s
        print(
            f"| {name} | {used.cpu_s:.1f} | {used.cpu_s * 1000 / given.requests:.2f} | {used.wall_s:.1f} | "
            f"{used.memory_mb:.0f} | {f'{reported:.1f}' if reported else 'not reported'} | {truth:.1f} |",
            flush=True,
        )
        if name == "driftboard" and reported:
            checks.append(("latency error", abs(reported / truth - 1), MOST_LATENCY_ERROR))
    for peer, most in MOST_CPU_SHARE.items():
        if {"driftboard", peer} <= cpu_s.keys():
            checks.append((f"CPU as a share of {peer}'s", cpu_s["driftboard"] / cpu_s[peer], most))
    print()
    for what, found, most in checks:
        print(f"{what}: {found:.1%} ({'within' if found <= most else 'OVER'} the target of {most:.0%})")
    return int(any(found > most for _, found, most in checks))


if __name__ == "__main__":
    sys.exit(main())
