"""Proxy settings, as users' shells and desktops leave them. Every address is a server of the test's own."""

import socket
import threading

import pytest

from media import MediaError, load_library

SETTINGS = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")


@pytest.fixture
def refusal(manifest, server, monkeypatch):
    def message(**settings):
        for name in SETTINGS:
            monkeypatch.delenv(name.upper(), raising=False)
            monkeypatch.setenv(name, settings.get(name, ""))
        with pytest.raises(MediaError) as refused:
            load_library(manifest=manifest(f'order = "{server.url}/order"'))
        return str(refused.value)

    return message


def test_a_setting_that_cannot_be_understood_is_named(refusal, server):
    assert "ALL_PROXY" in refusal(all_proxy=server.url.replace("http", "socks"))
    assert "ALL_PROXY" in refusal(http_proxy="http://127.0.0.1:port")


def test_a_socks_proxy_is_used_and_blamed_when_it_answers_wrongly(refusal):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        greetings = []

        def answer():
            with proxy.accept()[0] as connection:
                greetings.append(connection.recv(9))
                connection.sendall(b"nonsense")

        threading.Thread(target=answer, daemon=True).start()
        assert "through the proxy" in refusal(all_proxy=f"socks5://127.0.0.1:{proxy.getsockname()[1]}")
    assert greetings[0][0] == 5
