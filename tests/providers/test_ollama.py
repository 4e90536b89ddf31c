"""A real Ollama, which cuts a prompt to its context without saying so."""

import os
import socket
import subprocess
import time

import httpx2
import psutil
import pytest
from msgspec.structs import replace

from driftboard.core.messages import Message
from driftboard.core.progress import SILENT
from driftboard.providers.endpoints import Endpoint
from driftboard.serving.cache import cache_root, fill_once
from driftboard.serving.conda import install_packages
from driftboard.serving.llamacpp.server import prepare
from support.endpoints import REQUEST, ask_all
from support.serving import cell

OLLAMA = "0.24.0"
CONTEXT = 256
SENTENCE = "My father has had a pain in his chest. "
MODELFILE = '''FROM {gguf}
PARAMETER num_thread 1
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
'''


def listening():
    return socket.create_server(("127.0.0.1", 0))


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    def install(prefix):
        install_packages(prefix, [f"ollama =={OLLAMA} cpu*"], "Ollama", "")

    program = fill_once(cache_root() / "tools" / f"ollama-{OLLAMA}", install, SILENT) / "bin" / "ollama"
    home = tmp_path_factory.mktemp("ollama")
    gguf = prepare(cell(quantization="q8_0"), home, SILENT).served.path
    (home / "Modelfile").write_text(MODELFILE.format(gguf=gguf), encoding="utf-8")
    with listening() as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with listening() as proxy:  # it answers nothing, so a request to another host ends here
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "OLLAMA_HOST": address,
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_CONTEXT_LENGTH": str(CONTEXT),
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), f"http://127.0.0.1:{proxy.getsockname()[1]}"),
        }
        with (home / "log").open("wb") as log:
            server = subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log)
        try:
            wait_for(address)
            subprocess.run(
                [program, "create", "m"], env=environment, cwd=home, check=True, capture_output=True
            )
            yield Endpoint("openai", f"http://{address}/v1")
        finally:
            runners = psutil.Process(server.pid).children(recursive=True)
            server.terminate()
            server.wait()
            for runner in psutil.wait_procs(runners, timeout=5)[1]:
                runner.kill()
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()  # it called no other host


def wait_for(address):
    for _ in range(600):
        try:
            return httpx2.get(f"http://{address}/api/version", trust_env=False)
        except httpx2.TransportError:
            time.sleep(0.1)
    raise AssertionError("Ollama did not start")


def asking(*texts):
    roles = ("user", "assistant") * len(texts)
    messages = [Message(role, text) for role, text in zip(roles, texts, strict=False)]
    return replace(REQUEST, messages=messages, max_tokens=4)


def test_a_reply_has_its_limit_model_and_log_probabilities(ollama):
    [reply], client = ask_all(ollama, [replace(asking("Tell a long story."), top_logprobs=20)])
    assert (reply.outcome, reply.usage.completion_tokens, reply.served_model) == ("truncated", 4, "m")
    assert "".join(token.text for token in reply.tokens) == reply.text
    assert (len(reply.tokens[0].top), client.rejected) == (20, set())


def test_the_developer_role_goes_as_system(ollama):
    request = replace(
        asking(), messages=[Message("developer", "Be brief."), Message("user", "Hello")], max_tokens=1
    )
    [reply], client = ask_all(ollama, [request])
    assert (reply.attempts, client.rejected) == (2, {"the developer role"})


def test_only_prompts_that_it_cut_are_unscored(ollama):
    fits = asking(SENTENCE * 9)
    requests = [fits, fits, asking(SENTENCE * 24), asking(SENTENCE * 14, "Go on.", SENTENCE * 9)]
    replies, _ = ask_all(ollama, requests, concurrency=1)
    assert [reply.unscored for reply in replies] == [None, None, "prompt_cut", "prompt_cut"]
    assert replies[1].attempts == 1  # its cache of the prompt raises no suspicion
