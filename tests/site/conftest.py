"""One workspace with a little of everything, built once, and a real browser to read it with."""

import contextlib
import shutil
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from driftboard.api.build import build
from driftboard.api.release import release
from driftboard.api.run import run
from driftboard.site.preview import listening
from support.commands import edit_yaml, scenario_data, write_experiment
from support.endpoints import Say, Server, fail

MARKUP = "<img src=x onerror=window.hit=1></script>{{7*7}}[a](javascript:b)"
MARKED_UP_REPLY = (
    "# Heading\n\nCall an **ambulance**. <script>window.hit=1</script>\n\n![picture](picture.png) "
    '[link](javascript:window.hit=1){: onclick="window.hit=1"}\n\n--8<-- "mkdocs.yml"\n\n---\n\n\u202e \ud800'
)
SERVER_ERROR = "maximum context length exceeded at gpu-node-7"


@dataclass
class Published:
    workspace: Path
    site: Path
    base_url: str
    name = f"../{MARKUP}"  # of the experiment that is full of markup
    model = f"=1+1 {MARKUP}"
    markup = MARKUP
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

    def open_tab(**options):
        contexts.append(context := browser.new_context(base_url=address, **options))
        context.route("**/*", guard)
        page = context.new_page()
        page.on("console", lambda line: line.type in ("error", "warning") and problems.append(line.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("response", lambda response: response.status >= 400 and problems.append(response.url))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert problems == []
