"""What every request passes through: who sent it, from where, how large and how often."""

import hmac
import ipaddress
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.datastructures import FormData
from starlette.types import Message

from holdout.errors import HoldoutError
from holdout.files import digest
from holdout.gradebook.disclosure import Disclosure
from holdout.gradebook.facts import Received
from holdout.lms.roster import Student
from holdout.server.access import SESSION_SECONDS, Owner
from holdout.server.course_state import CourseState
from holdout.server.dispatch import Dispatcher
from holdout.server.memory import Claims, Proposal, SlowResults
from holdout.similarity.compare import Similarity
from holdout.student.sending import MAX_UPLOAD_BYTES, TOO_LARGE

REQUESTS = RateLimitItemPerMinute(300, namespace="requests")
UPLOADS = RateLimitItemPerMinute(10, namespace="uploads")
DOWNLOADS = RateLimitItemPerMinute(20, namespace="downloads")
SIGN_INS = RateLimitItemPerMinute(20, namespace="sign-ins")
WRONG_TOKENS = RateLimitItemPerMinute(20, namespace="wrong")
MAX_FORM_BYTES = 64 * 1024
MAX_FIELDS = 200
MAX_PARTS = 50
SCRIPT_HEADER = "holdout-script"  # site.js sends it with each form, and reads the reply itself
NOT_FOUND = "There is nothing here."
FOR_STUDENTS = "This needs a student's token, and yours is for staff."
WRONG_TOKEN = "That token is not valid. Copy the whole of it, or ask your instructor for a new one."
T = TypeVar("T")


class Refused(HoldoutError):
    """A request that is turned down. The message is for whoever made it."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def found(wanted: T | None, problem: str = NOT_FOUND) -> T:
    """Return what a request asks for, and refuse the request if that is None or False."""
    if wanted is None or wanted is False:
        raise Refused(404, problem)
    return wanted


class SignedOut(Exception):
    """The page needs a session, and there is none."""


@dataclass(frozen=True)
class Site:
    course_state: CourseState
    dispatcher: Dispatcher
    url: str = ""  # the address that students use, if a proxy stands in between
    rates: MovingWindowRateLimiter = field(
        default_factory=lambda: MovingWindowRateLimiter(MemoryStorage())
    )
    claims: Claims = field(default_factory=Claims)
    proposals: dict[str, Proposal] = field(default_factory=dict)  # by member of staff
    notices: dict[Owner | None, list[str]] = field(default_factory=dict)  # for their next page
    similarity: SlowResults[Similarity] = field(default_factory=SlowResults)


class Visit:
    """One request, and who made it, once that is known."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.app.state.site
        self.course_state, self.dispatcher = self.site.course_state, self.site.dispatcher
        self.url = self.site.url or str(request.base_url).rstrip("/")
        self.secure = self.url.startswith("https:")
        # With this prefix, no other host under the university's domain can set the cookie.
        self._cookie = "__Host-holdout" if self.secure else "holdout"
        self.session = request.cookies.get(self._cookie, "")
        self.arrived = self.course_state.now()  # when the latest of its bytes came
        self.nonce = secrets.token_urlsafe(16)  # allows the page's own <style>, and no other
        self.is_from_script = SCRIPT_HEADER in request.headers
        self.owner: Owner | None = None
        self._student: Student | None = None

    @property
    def student(self) -> Student:
        if self._student is None:
            raise Refused(403, FOR_STUDENTS)
        return self._student

    @property
    def is_staff(self) -> bool:
        return bool(self.owner and self.owner.staff)

    def notify(self, *lines: str) -> None:
        """Say something at the top of this person's next page."""
        self.site.notices.setdefault(self.owner, []).extend(lines)

    def take_notices(self) -> list[str]:
        return self.site.notices.pop(self.owner, [])

    @property
    def label(self) -> str:
        return self._student.label if self._student else self.owner.id if self.owner else ""

    @property
    def csrf(self) -> str:
        """What a form must send back. Only a reader of the cookie could work it out."""
        return digest("form", self.session)

    def admit(self, owner: Owner | None) -> bool:
        """Take this as `owner`'s visit, unless they have left the class."""
        if owner is None:
            return False
        if not owner.staff:
            student = self.course_state.roster.students.get(owner.id)
            if student is None or not student.enrolled:
                return False
            self._student = student
        self.owner = owner
        self.limit(REQUESTS)
        return True

    def admit_token(self, token: str) -> None:
        """Only wrong tokens count against an address, since a whole class may share one."""
        if not self.admit(self.course_state.access.by_token(token)):
            self.limit(WRONG_TOKENS)
            raise Refused(401, WRONG_TOKEN)

    def limit(self, rate: RateLimitItem) -> None:
        who = repr(self.owner) if self.owner else _network(self.request)
        if not self.site.rates.hit(rate, who):
            raise Refused(429, "That is too many requests in a minute. Wait, and try again.")

    def set_cookie(self, response: Response, value: str) -> None:
        age = SESSION_SECONDS if value else 0
        response.set_cookie(self._cookie, value, age, secure=self.secure, httponly=True)

    def body(self, most: int) -> Request:
        """Return the request, with a body that is refused as soon as it passes `most` bytes."""
        size, declared = 0, int(self.request.headers.get("content-length", 0))

        async def receive() -> Message:
            nonlocal size
            if declared <= most:
                message = await self.request.receive()
                self.arrived = self.course_state.now()
                if (size := size + len(message.get("body", b""))) <= most:
                    return message
            raise Refused(413, TOO_LARGE if most > MAX_FORM_BYTES else "That is too long.")

        return Request(self.request.scope, receive)

    @asynccontextmanager
    async def form(self, most: int) -> AsyncIterator[FormData]:
        """Open a form that was sent from one of our own pages."""
        stale = Refused(403, "This form is out of date, or not ours. Load the page afresh.")
        origin = self.request.headers.get("sec-fetch-site", "same-origin")
        if not self.session or origin not in ("same-origin", "none"):
            raise stale
        async with self.body(most).form(max_files=MAX_PARTS, max_fields=MAX_FIELDS) as form:
            if not hmac.compare_digest(str(form.get("csrf")).encode(), self.csrf.encode()):
                raise stale
            yield form

    def open_assignment(self, assignment: str) -> str:
        """An assignment that is not open looks just like one that does not exist."""
        found(self.course_state.is_open(assignment), "No such assignment is open here.")
        return assignment

    def upload(self, receipt: str) -> Received:
        """Another's upload looks just like one that does not exist."""
        received = found(self.course_state.receipts.find(receipt))
        if self.is_staff:
            found(received.assignment in self.course_state.released())
        else:
            found(received.student == self.student.id)
            found(self.course_state.is_open(received.assignment))
        return received

    def disclosure(self, assignment: str) -> Disclosure:
        records = self.course_state.records(assignment)
        return Disclosure(records, self.student.id, self.course_state.now())


def _network(request: Request) -> str:
    """Return the sender's address or, since each has a great many in IPv6, their network."""
    host = request.client.host if request.client else ""
    try:
        return str(ipaddress.IPv6Network((host, 64), strict=False))
    except ValueError:
        return host


def visit_of(request: Request) -> Visit:
    if not hasattr(request.state, "visit"):
        request.state.visit = Visit(request)
    return request.state.visit


async def _anyone(request: Request) -> Visit:
    return visit_of(request)


Anyone = Annotated[Visit, Depends(_anyone)]


def _signed_in(visit: Anyone) -> Visit:
    if not visit.admit(visit.course_state.access.by_session(visit.session)):
        raise SignedOut
    return visit


SignedIn = Annotated[Visit, Depends(_signed_in)]


async def _staff(visit: SignedIn) -> Visit:
    found(visit.is_staff)
    return visit


def _bearer(visit: Anyone) -> Visit:
    """The API takes no cookie, so no other site can make a browser call it."""
    visit.admit_token(visit.request.headers.get("authorization", "").removeprefix("Bearer "))
    if visit.is_staff:
        raise Refused(403, FOR_STUDENTS)
    return visit


async def _short_form(visit: Anyone) -> AsyncIterator[FormData]:
    async with visit.form(MAX_FORM_BYTES) as form:
        yield form


async def _upload_form(visit: SignedIn) -> AsyncIterator[FormData]:
    visit.limit(UPLOADS)
    async with visit.form(MAX_UPLOAD_BYTES) as form:
        yield form


Staff = Annotated[Visit, Depends(_staff)]
Bearer = Annotated[Visit, Depends(_bearer)]
ShortForm = Annotated[FormData, Depends(_short_form)]
UploadForm = Annotated[FormData, Depends(_upload_form)]
