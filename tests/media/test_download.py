import shutil
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from media import MediaError, load_library
from media.clips import download, fetch

PAGE = b"<!DOCTYPE html><html><body>Sign in to watch</body></html>"


def cached(cache):
    return sorted(path for path in cache.rglob("*") if path.is_file())


@pytest.fixture
def linked(manifest, server):
    return manifest(f'order = "{server.url}/order"')


def test_a_link_is_followed_with_progress_and_then_cached(clip, server, linked):
    body = clip("a.mp4").read_bytes()
    server.pages = {"/order": (302, {"Location": "/real?id=1"}, b""), "/real?id=1": body}
    shown = {}

    @contextmanager
    def reporter(label, total):
        yield lambda done: shown.update({label: (done, total)})

    first = load_library(manifest=linked, reporter=reporter)
    assert shown["Downloading order"] == (len(body), len(body))
    again = load_library(manifest=linked)
    assert len(server.asked) == 2
    assert again.clips == first.clips
    assert again.footage("order").frames == first.footage("order").frames
    assert (again.footage("order").samples == first.footage("order").samples).all()


def test_refresh_fetches_a_link_again(clip, server, linked):
    server.pages["/order"] = clip("a.mp4").read_bytes()
    load_library(manifest=linked)
    server.pages["/order"] = clip("b.mp4", seconds=2).read_bytes()
    load_library(manifest=linked, refresh=True)
    assert load_library(manifest=linked).clips["order"].seconds == pytest.approx(2, abs=0.05)


def test_a_changed_file_is_decoded_again(clip, manifest):
    path = manifest('order = "a.mp4"')
    for seconds in (1, 2):
        clip("a.mp4", seconds=seconds)
        assert load_library(manifest=path).clips["order"].seconds == pytest.approx(seconds, abs=0.05)


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    for _ in range(100):
        handler.wfile.write(b"x")
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, PAGE), "404 Not Found"),
        ((200, {"Content-Type": "text/html; charset=utf-8"}, PAGE), "web page.*direct link"),
        ((200, {"Content-Type": "video/mp4"}, PAGE), "web page.*direct link"),
        (b"", "returned nothing"),
        (lambda handler: None, "returned nothing"),
        (lambda handler: time.sleep(1.5), "returned nothing for 0.7 seconds"),
        ((200, {"Content-Length": 500}, b"short"), "cut off"),
        ((200, {"Content-Length": 10**12}, b""), "over the limit"),
        ((200, {"Content-Length": None}, bytes(2000)), "over the limit"),
        (trickle, "within the limit of 0.5 seconds"),
        ((302, {"Location": "/order"}, b""), "redirects"),
        (b"not a film", "not a video or sound file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_link_names_its_key_and_cause_and_is_not_cached(server, linked, cache, monkeypatch, reply, cause):
    monkeypatch.setattr(fetch, "LARGEST_FILE", 1000)
    if callable(reply):
        monkeypatch.setattr(download, "LONGEST_SILENCE", 0.7)
    if reply is trickle:
        monkeypatch.setattr(download, "LONGEST_DOWNLOAD", 0.5)
    server.pages["/order"] = reply
    with pytest.raises(MediaError, match=f"key 'order': .*{cause}"):
        load_library(manifest=linked)
    assert cached(cache) == []


def test_a_certificate_must_be_trusted(clip, server, manifest, tmp_path, monkeypatch, lacking):
    if not shutil.which("openssl"):
        lacking("needs openssl to make a certificate")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.pages["/order"] = clip("a.mp4").read_bytes()
    path = manifest(f'order = "{server.url.replace("http", "https")}/order"')
    with pytest.raises(MediaError, match="certificate verify failed"):
        load_library(manifest=path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert load_library(manifest=path).footage("order").frames


@pytest.mark.parametrize("damage", [lambda data: data[:100], lambda data: b"", lambda data: data.replace(b"JFIF", b"")])
def test_a_damaged_cache_is_fetched_again(clip, server, linked, cache, damage):
    server.pages["/order"] = clip("a.mp4").read_bytes()
    clips = load_library(manifest=linked).clips
    (entry,) = cached(cache)
    entry.write_bytes(damage(entry.read_bytes()))
    assert load_library(manifest=linked).clips == clips
    assert len(server.asked) == 2


def test_a_cache_that_cannot_be_written_is_done_without(clip, manifest, cache):
    cache.write_text("a file in the folder's place")
    clip("a.mp4")
    assert load_library(manifest=manifest('order = "a.mp4"')).footage("order").frames


def test_processes_can_share_the_cache(clip, server, linked, cache, director):
    server.pages["/order"] = clip("a.mp4").read_bytes()
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: director("media", linked, "--refresh"), range(3)))
    assert {(result.returncode, result.stdout, result.stderr) for result in results} == {(0, results[0].stdout, "")}
    assert len(cached(cache)) == 1
    server.pages.clear()
    assert load_library(manifest=linked).footage("order").frames
