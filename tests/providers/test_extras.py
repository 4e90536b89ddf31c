"""What goes with a request besides its body: headers, a query, a proxy and certificates."""

import ssl
from urllib.parse import parse_qsl

import pytest
import trustme

from driftboard.api.run import run
from driftboard.core.errors import Refusal
from driftboard.providers.endpoints import Endpoint, extra_variables, find_endpoint
from driftboard.providers.openai_chat import key_headers
from support.commands import write_experiment
from support.endpoints import REQUEST, SAFE, Server, ask_all, fail

SECRET = "s3cret+/value&x=1"
HEADERS, QUERY = (
    {"Api-Key": "${GATE_KEY}", "X-Team": "triage"},
    {"api-version": "2027-01-01", "sig": "v1-${GATE_KEY}"},
)


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv("GATE_KEY", f"{SECRET}\n")


def endpoint(protocol, url, headers=HEADERS):
    return find_endpoint(protocol, url, None, user="m / v", headers=headers, query=QUERY)


def test_they_reach_the_server_as_text(protocol):
    with Server() as server:
        ask_all(endpoint(protocol, server.url), [REQUEST])
    [call] = server.calls
    assert (call.headers["api-key"], call.headers["x-team"], "authorization" in call.headers) == (
        SECRET,
        "triage",
        False,
    )
    assert parse_qsl(call.path.partition("?")[2]) == [("api-version", "2027-01-01"), ("sig", f"v1-{SECRET}")]
    assert extra_variables(HEADERS, QUERY) == ["GATE_KEY"]


def test_their_values_are_in_no_reply_or_error(protocol):
    def echo(call):
        return f"{call.path} {call.headers['api-key']} {call.headers['x-team']}"

    with Server(
        lambda call: [f"For triage: {SECRET}", fail(400, echo(call)), fail(401, echo(call))][call.number]
    ) as server:
        found = endpoint(protocol, server.url)
        (said, failed), _ = ask_all(found, [REQUEST] * 2, concurrency=1)
        with pytest.raises(Refusal, match="extra_headers") as refusal:
            ask_all(found, [REQUEST])
    assert said.text == "For triage: [key]"
    for text in (failed.error, str(refusal.value), repr(found)):
        assert [value for value in ("s3cret", "triage", "2027") if value in text] == []


@pytest.mark.parametrize(
    ("headers", "message"),
    [
        ({"x": "${UNSET_KEY}"}, r"m / v: extra_headers\.x: .*UNSET_KEY"),
        ({"x": "${GATE-KEY}"}, "write a variable as"),
        ({"x": "hidden\r\nHost: elsewhere"}, "line break"),
        ({"a b": "hidden"}, "no header of this name"),
        ({"Content-Length": "1"}, "no header of this name"),
    ],
)
def test_one_that_cannot_be_sent_is_refused(headers, message):
    with pytest.raises(Refusal, match=message) as refusal:
        endpoint("openai", "http://127.0.0.1:1", headers)
    assert "hidden" not in str(refusal.value)


def test_azure_gets_the_key_in_its_own_header():
    assert key_headers(Endpoint("openai", "https://acme.openai.azure.com/openai/v1"), "k") == {"api-key": "k"}


def test_ssl_cert_file_is_obeyed_on_loopback(protocol, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Server(tls=context) as server:
        [untrusted], _ = ask_all(Endpoint(protocol, server.url), [REQUEST])
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        [trusted], _ = ask_all(Endpoint(protocol, server.url), [REQUEST])
    assert (untrusted.outcome, "certificate" in untrusted.error, trusted.text) == ("error", True, SAFE)


def test_the_vendor_gets_the_sdks_headers_and_the_extra_ones(protocol, monkeypatch):
    monkeypatch.setattr(Endpoint, "is_vendor", True)
    monkeypatch.setenv(f"{protocol.upper()}_CUSTOM_HEADERS", "X-Account: mine")
    with Server() as server:
        ask_all(Endpoint(protocol, server.url, "the-key", headers=(("x-team", "triage"),)), [REQUEST] * 2)
    headers = server.calls[1].headers
    assert (headers["x-account"], headers["x-team"]) == ("mine", "triage")
    assert headers.get("x-api-key", headers.get("authorization")).endswith("the-key")


@pytest.mark.parametrize("exempt", [False, True])
def test_a_server_on_another_machine_is_reached_through_the_proxy(protocol, exempt, monkeypatch):
    monkeypatch.setattr(Endpoint, "is_loopback", False)
    with Server() as server, Server() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1").replace("//", "//ann:pw@"))
        monkeypatch.setenv("no_proxy", "127.0.0.1" if exempt else "")
        [reply], _ = ask_all(Endpoint(protocol, server.url), [REQUEST])
    assert (reply.text, len(server.calls), len(proxy.calls)) == (SAFE, exempt, not exempt)
    assert all("proxy-authorization" in call.headers for call in proxy.calls)


def test_a_run_sends_them_and_stores_no_value(workspace):
    with Server() as server:
        model = server.model(extra_headers=HEADERS | {"X-Token": "written-s3cret"}, extra_query=QUERY)
        folder = write_experiment(workspace / "e", models=[model])
        run(folder)
    assert (server.calls[0].headers["api-key"], "api-version" in server.calls[0].path) == (SECRET, True)
    stored = [path for path in folder.rglob("*") if path.is_file() and path.name != "experiment.yaml"]
    assert [path for path in stored if b"s3cret" in path.read_bytes()] == []


@pytest.mark.parametrize("echoed", ["ab/cd+ef 12==", "ab/cd%2Bef+12%3D%3D", "ab%2fcd%2bef%2012%3d%3d"])
def test_a_secret_is_hidden_in_an_addresss_spelling_too(echoed):
    assert (
        Endpoint("openai", secrets=("ab/cd+ef 12==",)).without_key(f"bad sig={echoed}.") == "bad sig=[key]."
    )
