"""Sending work to `holdout serve`, and the messages that pass between the two."""

import http.client
import ipaddress
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import click
import msgspec
import truststore

from holdout.errors import HoldoutError
from holdout.files import digest, write_atomically
from holdout.grading.verdicts import TaskResult

API = "/api/v1"
MAX_UPLOAD_MB = 20
MAX_UPLOAD_BYTES = MAX_UPLOAD_MB * 2**20
TOO_LARGE = (
    f"It is larger than {MAX_UPLOAD_MB} MB. Clear the notebook's outputs, and leave out the data."
)
TIMEOUT_SECONDS = 60
RETRY_PAUSES = (1, 3)
TOKEN_FORMAT = 1
T = TypeVar("T")


class Receipt(msgspec.Struct):
    id: str
    student: str
    assignment: str
    number: int
    received: str  # on the course's clock
    timing: str  # "on time" or how late; empty if nothing is due
    attempts_left: int  # today
    new: bool = True  # False if the same files were already the latest attempt


class Feedback(msgspec.Struct):
    done: bool
    note: str = ""
    tasks: list[TaskResult] = []
    score: float | None = None  # None for as long as it is not shown


class _Problem(msgspec.Struct):
    problem: str


class _Saved(msgspec.Struct):
    format: int
    server: str
    token: str


class WrongToken(HoldoutError):
    """The server knows no such token."""


class ServerUnreachable(HoldoutError):
    """No answer came from the server. A later try may get one."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def address_of(text: str) -> str:
    """Return a server's address, from any of its pages' or from its host's name alone."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, _ = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or parts.scheme not in ("", "http", "https") or len(text.split()) > 1:
        raise HoldoutError(f"'{text}' is not an address such as https://holdout.example.edu.")
    scheme = parts.scheme or ("http" if is_loopback(host) else "https")
    if scheme == "http" and not is_loopback(host):
        raise HoldoutError(f"{text} would carry tokens unencrypted. Its address must be https.")
    return f"{scheme}://{parts.netloc.rpartition('@')[2].lower()}"


def token_file(address: str) -> Path:
    """Tokens are kept with the user's settings, where neither git nor a zip can pick them up."""
    return Path(click.get_app_dir("holdout"), f"token-{digest(address)[:16]}.json")


def saved_token(address: str) -> str:
    try:
        saved = msgspec.json.decode(token_file(address).read_bytes(), type=_Saved)
    except (OSError, ValueError):
        return ""
    return saved.token if saved.format == TOKEN_FORMAT else ""


def save_token(address: str, token: str) -> None:
    content = msgspec.json.encode(_Saved(TOKEN_FORMAT, address, token))
    write_atomically(token_file(address), content, private=True)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Refuses redirects, because urllib would send the token to the new address."""

    def redirect_request(self, *arguments: object) -> None:
        return None


def _trusting_the_system() -> ssl.SSLContext:
    """Use the system's own certificates, as a browser does: python.org's Python for macOS has none.

    To load them takes longer than a whole upload on loopback.
    """
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()  # and any that SSL_CERT_FILE names
    return context


class Server:
    def __init__(self, address: str, token: str) -> None:
        self.address, self.token = address, "".join(token.split())
        direct = is_loopback(urlsplit(address).hostname or "")
        proxies = urllib.request.ProxyHandler({} if direct else None)
        secure = urlsplit(address).scheme == "https"
        https = urllib.request.HTTPSHandler(context=_trusting_the_system() if secure else None)
        self._opener = urllib.request.build_opener(_NoRedirects, proxies, https)

    def greet(self, assignment: str) -> str:
        """Return whose token this is, if they may hand this assignment in."""
        return self._call_with_retries(f"/assignments/{assignment}", str)

    def send(self, assignment: str, content: bytes) -> Receipt:
        """Upload a submission. Sending it twice is safe: the same files get the same receipt."""
        if len(content) > MAX_UPLOAD_BYTES:
            raise HoldoutError(TOO_LARGE)
        return self._call_with_retries(f"/assignments/{assignment}/attempts", Receipt, content)

    def follow(self, receipt: Receipt) -> Iterator[Feedback]:
        """Yield the submission's status repeatedly, until it has been graded."""
        pause = 0.25
        while not (feedback := self._call_with_retries(f"/attempts/{receipt.id}", Feedback)).done:
            yield feedback
            time.sleep(pause := min(1.2 * pause, 5))
        yield feedback

    def _call_with_retries(self, path: str, reply: type[T], content: bytes | None = None) -> T:
        for pause in RETRY_PAUSES:
            try:
                return self._call(path, reply, content)
            except ServerUnreachable:
                time.sleep(pause)
        return self._call(path, reply, content)

    def _call(self, path: str, reply: type[T], content: bytes | None) -> T:
        if not (self.token.isascii() and self.token.isprintable()):
            raise WrongToken("That is not a token. One starts with holdout_.")
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/zip"}
        request = urllib.request.Request(self.address + API + path, content, headers)
        try:
            with self._opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                return msgspec.json.decode(response.read(), type=reply)
        except urllib.error.HTTPError as error:
            with error:
                raise self._refusal(error) from None
        except (OSError, http.client.HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise ServerUnreachable(f"{self.address} cannot be reached: {reason}.") from None
        except ValueError:
            raise HoldoutError(f"{self.address} does not answer as Holdout does.") from None

    def _refusal(self, error: urllib.error.HTTPError) -> HoldoutError:
        kind = ServerUnreachable if error.code >= 500 else HoldoutError
        try:
            problem = msgspec.json.decode(error.read(), type=_Problem).problem
        except (OSError, ValueError, http.client.HTTPException):
            return kind(f"{self.address} answered {error.code} {error.reason}.")
        return WrongToken(problem) if error.code == 401 else kind(problem)
