"""Downloads one clip, within limits of size and time. Certificates are verified."""

import time
from pathlib import Path
from urllib.request import getproxies

import httpx
from socksio import SOCKSError

from media.errors import MediaError
from media.progress import BarFactory

LONGEST_SILENCE = 20  # s without a byte from the server
LONGEST_DOWNLOAD = 600  # s
DIRECT_LINK = "Use a direct link to the file."


def download(url: str, path: Path, largest: int, progress: BarFactory) -> None:
    """Write what `url` returns to `path`, if that is at most `largest` bytes."""
    deadline = time.monotonic() + LONGEST_DOWNLOAD
    too_large = MediaError(f"{url} is over the limit of {largest / 10**6:g} MB.")
    try:
        plain = {"Accept-Encoding": "identity"}
        with _client(url) as client, client.stream("GET", url, headers=plain) as response:
            if not response.is_success:
                raise MediaError(f"{url} returned {response.status_code} {response.reason_phrase}.")
            if response.headers.get("Content-Type", "").lower().startswith(("text/html", "application/xhtml")):
                raise MediaError(f"{url} returned a web page, not a clip. {DIRECT_LINK}")
            stated = int(response.headers.get("Content-Length", 0))
            if stated > largest:
                raise too_large
            with path.open("wb") as file, progress(stated or None) as report:
                for chunk in response.iter_bytes():
                    if file.tell() + len(chunk) > largest:
                        raise too_large
                    if time.monotonic() > deadline:
                        raise MediaError(f"{url} did not arrive within the limit of {LONGEST_DOWNLOAD} seconds.")
                    file.write(chunk)
                    report(file.tell())
                if not file.tell():
                    raise MediaError(f"{url} returned nothing.")
    except httpx.TimeoutException as error:
        raise MediaError(f"{url} returned nothing for {LONGEST_SILENCE} seconds.") from error
    except (httpx.ProxyError, SOCKSError) as error:
        raise MediaError(f"cannot download {url} through the proxy: {str(error).rstrip('.')}.") from error
    except httpx.RemoteProtocolError as error:
        raise MediaError(f"{url} returned nothing, or was cut off: {str(error).rstrip('.')}.") from error
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        hint = " Check the proxy settings." if isinstance(error, httpx.ConnectError) and getproxies() else ""
        raise MediaError(f"cannot download {url}: {str(error).rstrip('.')}.{hint}") from error


def _client(url: str) -> httpx.Client:
    """The client reads its proxies and its certificates from the environment."""
    try:
        return httpx.Client(follow_redirects=True, timeout=LONGEST_SILENCE)
    except (httpx.InvalidURL, ValueError) as error:
        settings = "HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY"
        raise MediaError(f"cannot download {url}: a proxy setting ({settings}) is not valid: {error}.") from error
    except OSError as error:
        raise MediaError(
            f"cannot download {url}: the certificates in SSL_CERT_FILE are unreadable: {error}."
        ) from error
