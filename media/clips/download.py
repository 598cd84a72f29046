"""Downloads one clip, within limits of size and time. Certificates are verified."""

import time
from pathlib import Path

import httpx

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
        with httpx.stream("GET", url, headers=plain, follow_redirects=True, timeout=LONGEST_SILENCE) as response:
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
    except httpx.RemoteProtocolError as error:
        raise MediaError(f"{url} returned nothing, or was cut off: {str(error).rstrip('.')}.") from error
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise MediaError(f"cannot download {url}: {str(error).rstrip('.')}.") from error
