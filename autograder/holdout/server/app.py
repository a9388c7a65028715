"""The web application, and running it."""

import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from urllib.parse import urlencode, urlsplit, urlunsplit

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from holdout.course import Course
from holdout.errors import HoldoutError
from holdout.gradebook.database import only_server
from holdout.server import api, assets, sign_in, student_pages
from holdout.server.course_state import CourseState, log
from holdout.server.dispatch import Dispatcher
from holdout.server.guards import NOT_FOUND, Refused, SignedOut, Site, visit_of
from holdout.server.pages import page, see
from holdout.server.staff import exams, exporting, marking, overview, review, students
from holdout.student.sending import API

# Formulas and charts set sizes in `style` attributes, so those are allowed. They can load nothing.
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; "
    "style-src-attr 'unsafe-inline'; img-src data:; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
OUR_FAULT = "The server has a fault. Try again, and tell your instructor if it lasts."
SIGNED_OUT = "You were signed out, so nothing was {}. Sign in, and send it again."
EXPLAINED = (
    SignedOut,
    HTTPException,
    RequestValidationError,
    HoldoutError,
    ClientDisconnect,
    OSError,
)
STAFF_MODULES = (overview, marking, exams, students, review, exporting)


def make_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await run_in_threadpool(site.dispatcher.stop)

    app = FastAPI(openapi_url=None, redirect_slashes=False, lifespan=lifespan)
    app.state.site = site
    for module in (api, assets, sign_in, student_pages, *STAFF_MODULES):
        app.include_router(module.router)
    for kind in EXPLAINED:
        app.add_exception_handler(kind, _explain)
    strict = {"Strict-Transport-Security": "max-age=15552000"} if "https:" in site.url else {}
    app.add_middleware(_Headers, headers=HEADERS | strict)
    return app


def _explain(request: Request, error: Exception) -> Response:
    visit, path = visit_of(request), request.url.path
    handing_in = request.method == "POST" and path.startswith("/assignments/")
    if isinstance(error, SignedOut):
        if request.method == "GET":
            return see(f"/sign-in?{urlencode({'then': _path_and_query(str(request.url))})}")
        status, message = 401, SIGNED_OUT.format("handed in" if handing_in else "saved")
        if not visit.is_from_script:
            form_page = _path_and_query(request.headers.get("referer", "/"))
            return sign_in.sign_in_form(visit, form_page, message, status)
    elif isinstance(error, Refused):
        status, message = error.status, str(error)
    elif isinstance(error, HTTPException):
        status, message = error.status_code, NOT_FOUND if error.status_code == 404 else error.detail
    elif isinstance(error, RequestValidationError):
        status, message = 404, NOT_FOUND
    elif isinstance(error, ClientDisconnect):
        status, message = 400, "The upload was cut short."
    else:  # these messages can name files and other students
        log.error("%s %r: %s", request.method, path, error)
        status, message = 503, str(error) if visit.is_staff else OUR_FAULT
    if path.startswith(API) or visit.is_from_script:
        return JSONResponse({"problem": message}, status)
    return page(visit, "problem.html", status, message=message, handing_in=handing_in)


def _path_and_query(url: str) -> str:
    parts = urlsplit(url)
    return urlunsplit(("", "", parts.path, parts.query, ""))


class _Headers:
    """Adds the security headers to every response."""

    def __init__(self, app: ASGIApp, headers: dict[str, str]) -> None:
        self.app, self.headers = app, headers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                visit, headers = visit_of(Request(scope)), MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = CONTENT_POLICY.format(nonce=visit.nonce)
                for name, value in self.headers.items():
                    headers.setdefault(name, value)
                # fetch() would follow a redirect, and the page would then be loaded a second time.
                if visit.is_from_script and message["status"] == 303:
                    message["status"] = 200
            await send(message)

        scope.setdefault("state", {})  # so that the route and this code share one Visit
        await self.app(scope, receive, send_with_headers)


def serve(
    course: Course,
    address: tuple[str, int],
    *,
    url: str,
    jobs: int,
    confined: bool,
    for_staff: bool = False,
    on_ready: Callable[[CourseState, int], None],
) -> None:
    """Serve until interrupted. `on_ready` learns the port, once connections are taken.

    A server `for_staff` starts even where code cannot be confined, if no student can sign in.
    """
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    with (
        closing(CourseState(course)) as course_state,
        only_server(course.state, f"A server is already running for {course.root}."),
        _listen(address) as listener,
    ):
        dispatcher = Dispatcher(course_state, jobs, confined=confined)
        config = uvicorn.Config(
            make_app(Site(course_state, dispatcher, url)),
            ws="none",
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=10,
        )
        try:
            dispatcher.start(for_students=not for_staff or course_state.access.has_students())
            on_ready(course_state, listener.getsockname()[1])
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            pass
        finally:
            dispatcher.stop()


def _listen(address: tuple[str, int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
    try:
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        raise HoldoutError(f"{error.strerror}. Give another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
