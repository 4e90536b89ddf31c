"""Cells to serve, and a question to ask them."""

import time

import httpx2
import psutil

from driftboard.core.experiment import ExperimentFile

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def cell(model=SMALL_MODEL, executor="llama.cpp", base_url=None, **settings):
    variant = {"id": "v", **settings}
    entry = {"id": "m", "executor": executor, "model": model, "base_url": base_url, "variants": [variant]}
    return ExperimentFile.model_validate({"scenarios": ["unused"], "models": [entry]}).cells()[0]


def post(server, path, **body):
    response = httpx2.post(
        server.base_url.removesuffix("/v1") + path,
        headers={"Authorization": f"Bearer {server.api_key}"},
        json={"model": server.model, **body},
        timeout=300,
        trust_env=False,
    )
    return response.raise_for_status().json()


def chat(server, question, max_tokens=12, path="/v1/chat/completions", **more):
    messages = [{"role": "user", "content": question}]
    return post(server, path, **{"messages": messages, "temperature": 0, "max_tokens": max_tokens, **more})


def ask(server, question, max_tokens=12, **more):
    return chat(server, question, max_tokens, **more)["choices"][0]["message"]["content"]


def still_running(processes, patience_s=30):
    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + patience_s
    while any(map(alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return list(filter(alive, processes))
