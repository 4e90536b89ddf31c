"""A stand-in for vLLM 0.36, as a loopback server and as the `vllm` program.

Its routes, field names and values follow vLLM's source. It runs no model. As a program, it drops the flag
that STAND_IN_IGNORES names, as a server would that accepts a setting and does not apply it.
"""

import argparse
import json
import os
import socket
import socketserver
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

VERSION = "0.36.0"
BACKENDS = {
    "FLASH_ATTN": "vllm.v1.attention.backends.flash_attn.FlashAttentionBackend",
    "TRITON_ATTN": "vllm.v1.attention.backends.triton_attn.TritonAttentionBackend",
}


def parse(words):
    parser = argparse.ArgumentParser()
    parser.add_argument("model")
    for flag in (
        "uds",
        "served-model-name",
        "revision",
        "quantization",
        "attention-backend",
        "generation-config",
    ):
        parser.add_argument(f"--{flag}")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--dtype", default="bfloat16", choices=["float16", "bfloat16", "float32"])
    parser.add_argument("--kv-cache-dtype", default="auto")
    parser.add_argument("--max-num-seqs", type=int, default=256)
    parser.add_argument("--max-model-len", type=int, default=8192)
    parser.add_argument("--attention-config", type=json.loads, default={})
    parser.add_argument("--speculative-config", type=json.loads)
    parser.add_argument("--enable-prefix-caching", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--device", default="cuda")  # not vLLM's: it stands for the machine
    parser.add_argument("--enforce-eager", action="store_true")
    return parser.parse_args(words)


class StandIn(ThreadingHTTPServer):
    def __init__(self, words, dev_mode, key=None):
        self.options, self.dev_mode, self.key = parse(words), dev_mode, key
        self.requests = []
        self.drafted = 100
        config = Path(self.options.model, "config.json")
        stored = json.loads(config.read_bytes()).get("quantization_config") if config.exists() else None
        if stored:
            if self.options.quantization not in (None, stored["quant_method"]):
                sys.exit("error: the quantization method in the model config does not match the argument")
            self.options.quantization = stored["quant_method"]
        if self.options.uds:
            self.address_family = socket.AF_UNIX
        super().__init__(self.options.uds or (self.options.host, self.options.port), Handler)

    def server_bind(self):
        (socketserver.TCPServer if self.options.uds else ThreadingHTTPServer).server_bind(self)

    @property
    def base_url(self):
        return f"http://127.0.0.1:{self.server_port}/v1"

    def pages(self):
        options = self.options
        name = options.served_model_name or options.model
        card = {"id": name, "owned_by": "vllm", "root": options.model, "max_model_len": options.max_model_len}
        labels = (
            f'cache_dtype="{options.kv_cache_dtype}",enable_prefix_caching="{options.enable_prefix_caching}"'
        )
        lookups = options.enable_prefix_caching * sum(method == "POST" for method, _, _ in self.requests)
        metrics = f"vllm:cache_config_info{{{labels}}} 1.0\nvllm:prefix_cache_queries_total {lookups}.0\n"
        if options.speculative_config:
            for counter, value in (("draft", self.drafted), ("accepted", self.drafted // 2)):
                metrics += f'vllm:spec_decode_num_{counter}_tokens_total{{engine="0"}} {value}.0\n'
        config = {
            "model_config": {
                "model": options.model,
                "dtype": f"torch.{options.dtype}",
                "quantization": {"awq": "awq_marlin"}.get(options.quantization, options.quantization),
            },
            "cache_config": {"cache_dtype": options.kv_cache_dtype},
            "device_config": {"device": options.device, "device_type": options.device},
            "scheduler_config": {"max_num_seqs": options.max_num_seqs},
            "attention_config": {
                "backend": BACKENDS.get(options.attention_backend),
                "flash_attn_version": options.attention_config.get("flash_attn_version"),
            },
            "speculative_config": options.speculative_config,
        }
        return {
            "/health": "",
            "/version": {"version": VERSION},
            "/v1/models": {"object": "list", "data": [card]},
            "/metrics": metrics,
            **({"/server_info?config_format=json": {"vllm_config": config}} if self.dev_mode else {}),
        }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(self.server.pages().get(self.path))

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.drafted += 10
        self.answer({"choices": [{"message": {"content": "Call an ambulance."}, "finish_reason": "stop"}]})

    def answer(self, page):
        server, sent = self.server, self.headers["Authorization"]
        server.requests.append((self.command, self.path, sent))
        status = 404 if page is None else 200
        if server.key and self.path.startswith("/v1") and sent != f"Bearer {server.key}":
            status, page = 401, {"error": "Unauthorized"}
        body = (page if isinstance(page, str) else json.dumps(page)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    if sys.argv[1] == "--version":
        print(f"INFO Automatically detected platform cuda.\n{VERSION}")
    else:
        words = sys.argv[2:]
        if ignored := os.environ.get("STAND_IN_IGNORES"):
            del words[words.index(ignored) : words.index(ignored) + 2]
        dev_mode = os.environ.get("VLLM_SERVER_DEV_MODE") == "1"
        StandIn(words, dev_mode, os.environ.get("VLLM_API_KEY")).serve_forever()
