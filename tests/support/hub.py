"""A stand-in for the Hugging Face Hub on loopback: enough of its API for the real client to push and pull."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_for_the_stand_in"
DROP = "drop"  # close the connection without doing what was asked
LOSE = "lose"  # do it, and close the connection without an answer
STALL = "stall"  # never answer

_REPO = r"(?P<repo>[^/]+/[^/]+)"
_ROUTES = [
    ("POST", r"/oauth/token", "exchange"),
    ("POST", r"/api/repos/create", "create"),
    ("POST", r"/api/validate-yaml", "validate"),
    ("GET", rf"/api/datasets/{_REPO}(/revision/(?P<revision>[^/]+))?", "info"),
    ("GET", rf"/api/datasets/{_REPO}/refs", "refs"),
    ("GET", rf"/api/datasets/{_REPO}/tree/(?P<revision>[^/]+)", "tree"),
    ("POST", rf"/api/datasets/{_REPO}/preupload/(?P<revision>[^/]+)", "preupload"),
    ("POST", rf"/datasets/{_REPO}\.git/info/lfs/objects/batch", "batch"),
    ("PUT", r"/objects/(?P<oid>\w+)", "put"),
    ("POST", rf"/api/datasets/{_REPO}/commit/(?P<revision>[^/]+)", "commit"),
    ("POST", rf"/api/datasets/{_REPO}/tag/(?P<revision>[^/]+)", "tag"),
    ("POST", rf"/api/datasets/{_REPO}/branch/(?P<branch>[^/]+)", "branch"),
    ("GET|HEAD", rf"/datasets/{_REPO}/resolve/(?P<revision>[^/]+)/(?P<path>.+)", "resolve"),
]
STEPS = (
    "create",
    "info",
    "resolve",
    "refs",
    "tree",
    "validate",
    "preupload",
    "batch",
    "put",
    "commit",
    "tag",
)


class _Rejected(Exception):
    def __init__(self, status, code=""):
        self.status, self.code = status, code


@dataclass
class Repo:
    private: bool
    commits: dict = field(default_factory=dict)  # id -> {path: bytes}
    branches: dict = field(default_factory=dict)
    tags: dict = field(default_factory=dict)

    def commit(self, files, branch="main"):
        commit = self.branches[branch] = hashlib.sha1(str(len(self.commits)).encode()).hexdigest()
        self.commits[commit] = files
        return commit

    def resolve(self, revision):
        commit = (self.tags | self.branches).get(revision or "main", revision)
        if commit not in self.commits:
            raise _Rejected(404, "RevisionNotFound")
        return commit

    def files(self, revision="main"):
        return self.commits[self.resolve(revision)]


class Hub:
    """`faults[step]` is what its next requests meet: a status, DROP, LOSE, STALL or a function."""

    def __init__(self):
        self.repos, self.objects, self.faults, self.requests = {}, {}, {}, []
        self.lock, self.closing = threading.RLock(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"hub": self}))
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def environment(self, home, token=TOKEN):
        """For a command in a process of its own."""
        return {"HF_ENDPOINT": self.url, "HF_HOME": str(home), "HF_TOKEN": token, "HF_HUB_DISABLE_XET": "1"}

    def add_repo(self, name, *, private, files=None):
        repo = self.repos[name] = Repo(private)
        repo.commit({".gitattributes": b"*.parquet filter=lfs\n"} | (files or {}))
        return repo

    def exchange(self, body):
        return {"access_token": TOKEN, "expires_in": 3600}

    def create(self, body):
        asked = json.loads(body)
        name = f"{asked['organization']}/{asked['name']}"
        answer = {"url": f"{self.url}/datasets/{name}"}
        if name in self.repos:
            return 409, answer, {}
        self.add_repo(name, private=asked.get("visibility") == "private")
        return answer

    def validate(self, body):
        return {"errors": [], "warnings": []}

    def info(self, body, repo, revision):
        return {"id": "a/b", "private": repo.private, "sha": repo.resolve(revision)}

    def refs(self, body, repo):
        def listed(refs):
            return [{"name": name, "ref": name, "targetCommit": commit} for name, commit in refs.items()]

        return {"branches": listed(repo.branches), "tags": listed(repo.tags), "converts": []}

    def tree(self, body, repo, revision):
        files = repo.files(revision)
        return [{"type": "file", "path": path, "size": len(files[path]), "oid": "0"} for path in files]

    def preupload(self, body, repo, revision):
        files = repo.files(revision)

        def plan(path):
            large, held = path.endswith(".parquet"), files.get(path)
            oid = held and (hashlib.sha256(held) if large else hashlib.sha1(b"blob %d\0" % len(held) + held))
            mode = "lfs" if large else "regular"
            return {"path": path, "uploadMode": mode, "shouldIgnore": False, "oid": oid and oid.hexdigest()}

        return {"files": [plan(file["path"]) for file in json.loads(body)["files"]]}

    def batch(self, body, repo):
        def plan(one):
            upload = {"actions": {"upload": {"href": f"{self.url}/objects/{one['oid']}"}}}
            return one if one["oid"] in self.objects else one | upload

        return {"transfer": "basic", "objects": [plan(one) for one in json.loads(body)["objects"]]}

    def put(self, body, oid):
        if hashlib.sha256(body).hexdigest() != oid:
            raise _Rejected(400)
        self.objects[oid] = body
        return {}

    def commit(self, body, repo, revision):
        header, *operations = map(json.loads, body.splitlines())
        if header["value"].get("parentCommit", repo.branches[revision]) != repo.branches[revision]:
            raise _Rejected(412)
        files = dict(repo.files(revision))
        for kind, value in ((one["key"], one["value"]) for one in operations):
            if kind == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            elif kind == "lfsFile":
                files[value["path"]] = self.objects[value["oid"]]
            elif files.pop(value["path"], None) is None:
                raise _Rejected(404, "EntryNotFound")
        commit = repo.commit(files, revision)
        return {"commitUrl": f"{self.url}/datasets/a/b/commit/{commit}", "commitOid": commit}

    def tag(self, body, repo, revision):
        if (name := json.loads(body)["tag"]) in repo.tags:
            raise _Rejected(409)
        repo.tags[name] = repo.resolve(revision)
        return {}

    def branch(self, body, repo, branch):
        if branch in repo.branches:
            raise _Rejected(409)
        repo.branches[branch] = repo.resolve(json.loads(body).get("startingPoint"))
        return {}

    def resolve(self, body, repo, revision, path):
        if (content := repo.files(revision).get(path)) is None:
            raise _Rejected(404, "EntryNotFound")
        return (
            200,
            content,
            {"X-Repo-Commit": repo.resolve(revision), "ETag": hashlib.sha256(content).hexdigest()},
        )


class _Handler(BaseHTTPRequestHandler):
    hub: Hub

    def log_message(self, *_):
        pass

    def handle_one(self):
        body, hub = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.hub
        for methods, pattern, step in _ROUTES:  # noqa: B007 - the one that matches is used below
            if self.command in methods.split("|") and (
                found := re.fullmatch(pattern, urlsplit(self.path).path)
            ):
                break
        else:
            return self.answer(404, {"error": "no such route"}, {})
        with hub.lock:
            hub.requests.append(step)
            fault = hub.faults[step].pop(0) if hub.faults.get(step) else None
        if fault == STALL:
            hub.closing.wait()
        if fault in (DROP, STALL):
            return None
        if isinstance(fault, int):
            return self.answer(fault, b"<html>Not now</html>", {"Retry-After": "0"})
        with hub.lock:
            if callable(fault):
                fault()
            answer = self.act(
                step, body, {name: text and unquote(text) for name, text in found.groupdict().items()}
            )
        return None if fault == LOSE else self.answer(*answer)

    do_GET = do_HEAD = do_POST = do_PUT = handle_one

    def act(self, step, body, arguments):
        try:
            repo = self.hub.repos.get(arguments.get("repo"))
            is_open = step in ("put", "exchange") or (step == "resolve" and repo and not repo.private)
            if not is_open and self.headers.get("Authorization") != f"Bearer {TOKEN}":
                raise _Rejected(401)
            if "repo" in arguments:
                if arguments["repo"] not in self.hub.repos:
                    raise _Rejected(404, "RepoNotFound")
                arguments["repo"] = self.hub.repos[arguments["repo"]]
            answer = getattr(self.hub, step)(body, **arguments)
        except _Rejected as rejected:
            return rejected.status, {"error": rejected.code or "rejected"}, {"X-Error-Code": rejected.code}
        return answer if isinstance(answer, tuple) else (200, answer, {})

    def answer(self, status, content, headers):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)
