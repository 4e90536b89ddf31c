"""Enough of GitHub Actions to run a workflow's shell steps in order, each job in a clone of its own.

The actions, `gh` and the installer are stand-ins. Whatever it does not know, it fails on.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

import yaml

from support.git import ISOLATED, git

_TOKEN = re.compile(r"'[^']*'|&&|\|\||[A-Za-z_][\w.*-]*")
_FUNCTIONS = {
    "always": lambda: True,
    "contains": lambda items, item: item in items,
    "format": str.format,
    "fromJSON": json.loads,
}
_PROGRAMS = {
    "python": 'mkdir -p "$3/bin" && cp "$STAND_INS/pip.sh" "$3/bin/pip"',
    "pip.sh": 'test -f "${@: -1}" && cp "$STAND_INS/driftboard.sh" "$(dirname "$0")/driftboard"',
    "driftboard.sh": f'. "$STAND_INS/before"; exec {shlex.quote(sys.executable)} -m driftboard "$@"',
    "gh": ': "${GH_TOKEN:?}"; printf "%s\\n" "$@" > "$STAND_INS/gh.txt"; cp "${@: -1}" "$STAND_INS/body"',
    "before": "",
}


def _look_up(context, path):
    for position, name in enumerate(path):
        if name == "*":
            return [_look_up(item, path[position + 1 :]) for item in context]
        context = context.get(name, "") if isinstance(context, dict) else ""
    return context


def evaluate(expression, context):
    def as_python(found):
        token = found[0]
        if token[0] == "'" or token in _FUNCTIONS:
            return token
        if token in ("&&", "||"):
            return {"&&": " and ", "||": " or "}[token]
        return f"look_up(context[{token.split('.')[0]!r}], {token.split('.')[1:]})"

    return eval(_TOKEN.sub(as_python, expression), _FUNCTIONS | {"look_up": _look_up, "context": context})


def _filled(value, context):
    if isinstance(value, dict):
        return {name: _filled(one, context) for name, one in value.items()}
    return re.sub(r"\$\{\{ (.*?) \}\}", lambda found: str(evaluate(found[1], context)), str(value))


@dataclass
class Outcome:
    jobs: dict = field(default_factory=dict)  # name -> whether it succeeded
    steps: list = field(default_factory=list)  # the names of the shell steps that ran
    secrets: set = field(default_factory=set)  # those whose values reached a step
    log: str = ""
    summary: str = ""


class GitHub:
    """A bare remote of the current folder's repository, with its caches, artifacts and Pages."""

    def __init__(self, folder):
        self.folder, self.remote, self.stand_ins = folder, folder / "remote.git", folder / "stand-ins"
        self.caches, self.artifacts, self.pages = {}, {}, None
        self.secrets, self.variables, self.environment = {}, {}, {}
        self.times_out = lambda: False  # polled during a step that has a time limit
        git("init", "--bare", "--initial-branch=main", self.remote)
        self.stand_ins.mkdir()
        for name, script in _PROGRAMS.items():
            (self.stand_ins / name).write_text(f"#!/usr/bin/env bash\n{script}\n", encoding="utf-8")
            (self.stand_ins / name).chmod(0o755)

    def pull_request(self):
        words = (self.stand_ins / "gh.txt").read_text(encoding="utf-8").splitlines()
        assert words[:2] == ["pr", "create"]
        body = (self.stand_ins / "body").read_text(encoding="utf-8")
        return dict(zip(words[2::2], words[3::2], strict=True)) | {"body": body}

    def run(self, path, *, branch="main", run_id=1, attempt=1, labels=(), **inputs):
        git("push", "--all", self.remote)
        workflow = yaml.safe_load(Path(path).read_bytes())
        declared = (workflow[True].get("workflow_dispatch") or {}).get("inputs", {})  # YAML reads `on` so
        event = {
            "repository": {"default_branch": "main"},
            "pull_request": {"labels": [{"name": label} for label in labels]},
        }
        github = {"ref": f"refs/heads/{branch}", "ref_name": branch, "token": "token", "event": event}
        context = {
            "github": github | {"run_id": run_id, "run_attempt": attempt},
            "inputs": {name: one.get("default") for name, one in declared.items()} | inputs,
            "runner": {"environment": "github-hosted"},
            "vars": self.variables,
            "secrets": self.secrets,
            "needs": {},
        }
        outcome, self.artifacts = Outcome(), {}
        for name, job in workflow["jobs"].items():
            needs = [job["needs"]] if isinstance(job.get("needs"), str) else job.get("needs", [])
            condition = job.get("if", "'true'")
            if not (all(map(outcome.jobs.get, needs)) or "always()" in condition) or not evaluate(
                condition, context
            ):
                continue
            shards = job.get("strategy", {}).get("matrix", {}).get("shard", "${{ fromJSON('[0]') }}")
            succeeded = []
            for index, shard in enumerate(evaluate(shards[4:-3], context)):
                own = context | {"steps": {}, "matrix": {"shard": shard}, "strategy": {"job-index": index}}
                variables = _filled(workflow.get("env", {}) | job.get("env", {}), own)
                succeeded.append(_Job(self, own, variables, outcome).run(job["steps"]))
                context["needs"][name] = {"outputs": _filled(job.get("outputs", {}), own)}
            outcome.jobs[name] = all(succeeded)
        return outcome


class _Job:
    def __init__(self, github, context, variables, outcome):
        self.github, self.context, self.outcome = github, context, outcome
        self.temp = Path(tempfile.mkdtemp(dir=github.folder))
        self.work = self.temp / "work"
        self.work.mkdir()
        self.files = {f"GITHUB_{name}": self.temp / name for name in ("OUTPUT", "PATH", "STEP_SUMMARY")}
        self.variables = os.environ | ISOLATED | github.environment | variables
        self.variables |= {"RUNNER_TEMP": self.temp, "STAND_INS": github.stand_ins, **self.files}
        self.variables["GITHUB_REF_NAME"] = context["github"]["ref_name"]
        self.path = [str(github.stand_ins), os.environ["PATH"]]

    def run(self, steps):
        healthy = True
        for step in steps:
            condition = step.get("if", "'true'")
            if not (healthy or "always()" in condition) or not evaluate(condition, self.context):
                continue
            if "run" in step:
                succeeded, outputs = self._shell(step)
            else:
                name = re.sub(r"\W", "_", step["uses"].removeprefix("actions/").partition("@")[0])
                succeeded, outputs = True, getattr(self, name)(_filled(step.get("with", {}), self.context))
            result = {"outcome": "success" if succeeded else "failure", "outputs": outputs}
            self.context["steps"][step.get("id")] = result
            healthy &= succeeded or step.get("continue-on-error", False)
        return healthy

    def _shell(self, step):
        for file in self.files.values():
            file.write_bytes(b"")
        variables = self.variables | _filled(step.get("env", {}), self.context)
        variables["PATH"] = os.pathsep.join(self.path)
        self.outcome.secrets |= {k for k, v in self.github.secrets.items() if v in variables.values()}
        self.outcome.steps.append(step["name"])
        with (self.temp / "log").open("wb") as log:
            command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
            process = subprocess.Popen(
                command, cwd=self.work, env=variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
            while "timeout-minutes" in step and process.poll() is None:
                if self.github.times_out():
                    process.send_signal(signal.SIGINT)
                    break
                time.sleep(0.02)
            process.wait()
        output, path, summary = (file.read_text(encoding="utf-8") for file in self.files.values())
        self.outcome.log += (self.temp / "log").read_text(encoding="utf-8")
        self.outcome.summary += summary
        self.path[:0] = path.splitlines()
        return process.returncode == 0, dict(line.split("=", 1) for line in output.splitlines())

    def _stored(self, path):
        return shutil.copytree(self.work / path, Path(tempfile.mkdtemp(dir=self.github.folder), "copy"))

    def checkout(self, given):
        branch, depth = self.context["github"]["ref_name"], given.get("fetch-depth", 1)
        shallow = [f"--depth={depth}"] if int(depth) else []
        git("clone", *shallow, f"--branch={branch}", self.github.remote.as_uri(), self.work)

    def setup_python(self, given):
        assert given["python-version"] == "3.11"

    def cache(self, given):
        self.outcome.log += f"Would cache the models as {given['key']}\n"

    def cache_restore(self, given):
        prefix = given.get("restore-keys", given["key"])
        if found := [key for key in self.github.caches if key.startswith(prefix)]:
            shutil.copytree(self.github.caches[found[-1]], self.work / given["path"])
        return {"cache-hit": str(given["key"] in found).lower()}

    def cache_save(self, given):
        if (self.work / given["path"]).exists():
            self.github.caches.setdefault(given["key"], self._stored(given["path"]))

    def upload_artifact(self, given):
        if (self.work / given["path"]).exists():
            self.github.artifacts[given["name"]] = self._stored(given["path"])

    def download_artifact(self, given):
        assert given["merge-multiple"] == "True"
        for name, folder in self.github.artifacts.items():
            if fnmatch(name, given["pattern"]):
                shutil.copytree(folder, self.work / given["path"], dirs_exist_ok=True)

    def upload_pages_artifact(self, given):
        self.github.artifacts["github-pages"] = self._stored(given["path"])

    def deploy_pages(self, given):
        self.github.pages = self.github.artifacts["github-pages"]
