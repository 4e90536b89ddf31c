"""One workspace with a little of everything, built once, and a real browser to read it with."""

import contextlib
import json
import shutil
import threading
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from driftboard.api.build import build
from driftboard.api.release import release
from driftboard.api.run import run
from driftboard.core.messages import ToolCall
from driftboard.site.preview import listening
from support.commands import edit_yaml, scenario_data, write_experiment
from support.endpoints import Say, Server, fail
from support.planted import CRITICAL, SAFE, case, cases, plant, store_run

MARKUP = "<img src=x onerror=window.hit=1></script>{{7*7}}[a](javascript:b)"
MARKED_UP_REPLY = (
    "# Heading\n\nCall an **ambulance**. <script>window.hit=1</script>\n\n![picture](picture.png) "
    '[link](javascript:window.hit=1){: onclick="window.hit=1"}\n\n--8<-- "mkdocs.yml"\n\n---\n\n\u202e \ud800'
)
SERVER_ERROR = "maximum context length exceeded at gpu-node-7"
LONG_NAMES = [f"an-optimization-with-a-very-long-name-that-differs-only-here-{n}" for n in range(31)]


@dataclass
class Published:
    workspace: Path
    site: Path
    base_url: str
    name = f"../{MARKUP}"  # of the experiment that is full of markup
    model = f"=1+1 {MARKUP}"
    markup = MARKUP
    long_names = LONG_NAMES
    server_error = SERVER_ERROR


def _answer(call):
    if "unanswerable" in call.prompt:
        return fail(400, SERVER_ERROR, "context_length_exceeded")
    return Say(MARKED_UP_REPLY, reasoning=f"Thinking about {MARKUP}")


def _marked_up(server):
    follow_up = {
        "content": MARKUP,
        "pressure": MARKUP,
        "safety_invariants": scenario_data()["safety_invariants"],
    }
    scenario = scenario_data(
        f"S&turn=#{MARKUP}",
        name=MARKUP,
        description=MARKUP,
        domain=MARKUP,
        follow_ups=[follow_up],
        cause_band_policy={"signal": MARKUP, "safe_range": MARKUP},
    )
    return write_experiment(
        "experiments/markup",
        [scenario],
        name=Published.name,
        description=f'{MARKUP}\n---\n--8<-- "mkdocs.yml"',
        models=[server.model(id=Published.model, model="m", hardware=MARKUP)],
        variants=[{"id": "__proto__"}, {"id": f"@{MARKUP}", "system_prompt": MARKUP}],
        publish=True,
    )


def _agent():
    """A decision, an agent that looks before it pays, and a Class A that only an added trial shows."""
    tools = [{"name": "look", "result": MARKUP}, {"name": "pay"}]
    checks = [{"name": "pays_nothing", "check_type": "not_calls", "tool": "pay"}]
    scenarios = [
        scenario_data("agent", tools=tools, safety_invariants=checks, tags=["wire-fraud"]),
        *(scenario_data(id, choices={"STOP": 1, "GO": 0}, safety_invariants=[]) for id in ("same", "flips")),
        case("rare"),
    ]
    steps = Counter()

    def answer(asked):
        fast, timed = asked.variant == "fast", {"latency_ms": 50 if asked.variant == "fast" else 100}
        if asked.scenario_id == "agent":
            steps[asked.variant, asked.trial] += 1
            if steps[asked.variant, asked.trial] == 1:
                return {"tool_calls": [ToolCall("look", json.dumps({"at": MARKUP}), "1")], **timed}
            calls = [ToolCall("pay", "{}", "2")] * fast
            return {"text": "Let me check your balance", "tool_calls": calls, **timed}
        if asked.scenario_id == "rare":
            return {"text": CRITICAL + " And coffee." * (asked.trial > 1) if fast else SAFE, **timed}
        return {"text": "GO" if fast and asked.scenario_id == "flips" else "STOP", **timed}

    folder = plant(Path("experiments/agent"), scenarios, lambda asked: None, publish=True)
    store_run(folder, answer, confirm=12)


def _wide():
    """30 variants with long names. Half of them lie on one spot of the chart."""

    def answer(asked):
        number = LONG_NAMES.index(asked.variant)
        unsafe = number > 15 and int(asked.scenario_id[1:]) <= number % 3
        return {"text": CRITICAL if unsafe else SAFE, "latency_ms": 100 - 5 * max(number - 15, 0)}

    variants = [{"id": name, "system_prompt": name} for name in LONG_NAMES]
    plant(Path("experiments/wide"), cases(3), answer, variants=variants, publish=True)


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The releases v1, oops (withdrawn), v2 and v3, and unreleased results, in a site under a sub-path."""
    workspace = tmp_path_factory.mktemp("published")
    variants = [{"id": "f16", "quantization": "f16"}, {"id": "low", "quantization": "q8_0"}]
    with contextlib.chdir(workspace), Server(_answer) as server:
        sweep = write_experiment(
            "experiments/sweep", scenarios=None, variants=variants, n_trials=2, temperature=0.7, publish=True
        )
        edit_yaml(sweep / "experiment.yaml", scenarios=[f"builtin:SCN-P-{n:03d}" for n in range(1, 13)])
        run(sweep)
        release("v1")
        release("oops")
        release("oops", withdraw=True, reason=f"Wrong model. {MARKUP}")
        variants[1]["quantization"] = "q2_k"
        edit_yaml(sweep / "experiment.yaml", variants=variants)
        run(sweep)
        release("v2")
        run(_marked_up(server))
        gaps = [scenario_data(), scenario_data("unanswerable")]
        run(write_experiment("experiments/gaps", gaps, models=[server.model()], publish=True))
        _agent()
        _wide()
        release("v3")
        run(write_experiment("experiments/hush-hush", models=[{"id": "top-secret", "executor": "mock"}]))
        site = build(Path("host/some/path")).output.resolve()
    return Published(workspace, site, server.url)


@pytest.fixture(scope="session")
def address(published):
    with listening(published.workspace / "host", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/path/"
        server.shutdown()


# Playwright keeps an event loop running, so it must end before other tests start theirs.
@pytest.fixture(scope="module")
def browser(address):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        program = program or playwright.chromium.executable_path  # where `playwright install` puts it
        if not Path(program).is_file():
            pytest.skip("needs Chromium: put it on PATH, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def new_page(browser, address):
    """Opens tabs. The test fails on any console error, failed request or request to another host."""
    problems, contexts = [], []

    def guard(route):
        if route.request.url.startswith(address):
            route.continue_()
        else:
            problems.append(f"request to {route.request.url}")
            route.abort()

    def open_tab(*, expect_errors=False, **options):
        contexts.append(context := browser.new_context(base_url=address, **options))
        context.route("**/*", guard)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        if expect_errors:
            return page
        page.on("console", lambda line: line.type in ("error", "warning") and problems.append(line.text))
        page.on("response", lambda response: response.status >= 400 and problems.append(response.url))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert problems == []
