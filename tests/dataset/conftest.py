import socket

import pytest


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """The Hub's clients default to the real Hub, so looking up any other host fails the test."""
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host != "127.0.0.1":
            pytest.fail(f"A test tried to reach {host}.")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
