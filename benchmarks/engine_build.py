"""The first run's engine: how soon it is ready, and its speed beside a native -O3 build of the same source.

It builds with an empty cache and no compiler on PATH. The -O3 build needs CMake and a compiler, and takes
about 10 CPU minutes. Run it on an idle machine.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import httpx2

from driftboard import serving
from driftboard.core.experiment import ExperimentFile
from driftboard.core.progress import SILENT
from driftboard.serving.llamacpp.compile import NATIVE_OPTIONS, build_programs
from driftboard.serving.llamacpp.engine import ENGINE_SETTING, find_engine
from driftboard.serving.llamacpp.source import download_source

MOST_SECONDS = 240
LEAST_SPEED = 0.9
ROUNDS = 5
WORKLOADS = {
    "prose": {"max_tokens": 200, "stream": True},
    "decision": {"max_tokens": 4, "logprobs": True, "top_logprobs": 20},
}


def first_build(cache: Path) -> tuple[Path, float]:
    with mock.patch.dict(os.environ, DRIFTBOARD_CACHE=str(cache), PATH=str(cache / "no-programs")):
        os.environ.pop(ENGINE_SETTING, None)
        before = os.times()
        installation = find_engine(SILENT)
        after = os.times()
    seconds = after.elapsed - before.elapsed
    print(f"{installation.engine}: ready in {seconds:.0f} s, {sum(after[:4]) - sum(before[:4]):.0f} s of CPU")
    return installation.server.parent, seconds


def native_build(folder: Path) -> Path:
    source = download_source(folder / "source", SILENT)
    build_programs(source, folder / "build", NATIVE_OPTIONS, os.environ, SILENT)
    return folder / "build" / "bin"


def tokens_a_second(engine: Path, model: str, quantization: str) -> dict[str, float]:
    """Tokens written, over the whole time that the client waits for them."""
    entry = {"id": "m", "model": model, "variants": [{"id": "v", "quantization": quantization}]}
    (cell,) = ExperimentFile.model_validate({"scenarios": ["unused"], "models": [entry]}).cells()
    speeds = {}
    with (
        mock.patch.dict(os.environ, {ENGINE_SETTING: str(engine)}),
        serving.serve(cell, Path(), context_tokens=1024) as server,
        httpx2.Client(
            headers={"Authorization": f"Bearer {server.api_key}"}, timeout=600, trust_env=False
        ) as client,
    ):
        for name, fields in WORKLOADS.items():
            question = {"role": "user", "content": "My father has chest pain and is sweating. What now?"}
            body = {"messages": [question], "temperature": 1, "seed": 1, "ignore_eos": True, **fields}
            body |= server.plain_sampling if name == "decision" else {}
            requests, start = 1 if name == "prose" else 10, time.perf_counter()
            for _ in range(requests):
                client.post(
                    f"{server.base_url}/chat/completions", json=body, headers={"Connection": "close"}
                ).raise_for_status()
            speeds[name] = requests * fields["max_tokens"] / (time.perf_counter() - start)
    return speeds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--quantization", default="q4_0")
    parser.add_argument("--cache", type=Path, help="An empty folder to build in, which is kept.")
    parser.add_argument("--native", type=Path, help="The folder of a native -O3 build that is already made.")
    parser.add_argument("--build-only", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tuned, seconds = first_build(options.cache or Path(scratch, "cache"))
        if options.build_only:
            return int(seconds > MOST_SECONDS)
        engines = (tuned, options.native or native_build(Path(scratch)))
        rounds = [
            [tokens_a_second(engine, options.model, options.quantization) for engine in engines]
            for _ in range(ROUNDS)
        ]
    shares = []
    for name in WORKLOADS:
        ours, native = (statistics.median(speeds[side][name] for speeds in rounds) for side in (0, 1))
        shares.append(ours / native)
        print(f"{name}: {ours:.1f} tokens/s, {ours / native:.0%} of the -O3 build's {native:.1f}")
    return int(seconds > MOST_SECONDS or min(shares) < LEAST_SPEED)


if __name__ == "__main__":
    sys.exit(main())
