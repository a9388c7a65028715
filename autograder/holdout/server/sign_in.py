"""Signing in and out."""

import re
import secrets

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from holdout.server.guards import (
    SIGN_INS,
    WRONG_TOKENS,
    Anyone,
    Refused,
    ShortForm,
    SignedIn,
    Visit,
)
from holdout.server.pages import page, see

router = APIRouter()
USED_LINK = "That link works only once. Start the server again for a new one, or use a token."


def sign_in_form(visit: Visit, then: str, problem: str = "", status: int = 200) -> Response:
    """`then` is the page to go on to."""
    _tie_to_cookie(visit)
    response = page(visit, "sign_in.html", status, problem=problem, then=_on_this_site(then))
    visit.set_cookie(response, visit.session)
    return response


@router.get("/sign-in")
def ask_for_token(visit: Anyone, then: str = "/") -> Response:
    return sign_in_form(visit, then)


@router.post("/sign-in")
def sign_in(visit: Anyone, form: ShortForm) -> Response:
    token, then = str(form.get("token", "")), str(form.get("then", "/"))
    try:
        visit.admit_token(token)
    except Refused as refusal:
        if visit.is_from_script:
            raise
        return sign_in_form(visit, then, str(refusal), refusal.status)
    visit.limit(SIGN_INS)
    return _enter(visit, visit.course_state.access.open_session(token), then)


@router.get("/sign-in/once")
def follow_link(visit: Anyone, code: str = "") -> Response:
    """Sign in whoever started the server, by the link that it printed."""
    if session := visit.course_state.access.use_link(code):
        return _enter(visit, session, "/")
    if visit.admit(visit.course_state.access.by_session(visit.session)):
        return see("/")
    visit.limit(WRONG_TOKENS)
    return sign_in_form(visit, "/", USED_LINK, 401)


@router.get("/session")
def session_state(visit: Anyone) -> Response:
    """Tell our script who is signed in, and what a form must now send back."""
    visit.admit(visit.course_state.access.by_session(visit.session))
    _tie_to_cookie(visit)
    response = JSONResponse({"who": visit.label, "csrf": visit.csrf})
    if visit.owner is None:
        visit.set_cookie(response, visit.session)
    return response


@router.post("/sign-out")
def sign_out(visit: SignedIn, form: ShortForm) -> Response:
    visit.course_state.access.close_session(visit.session)
    response = see("/sign-in")
    visit.set_cookie(response, "")
    return response


def _tie_to_cookie(visit: Visit) -> None:
    """Until there is a session, the cookie holds a random value that only protects the form."""
    visit.session = visit.session or secrets.token_urlsafe(32)


def _enter(visit: Visit, session: str, then: str) -> Response:
    visit.course_state.access.close_session(visit.session)
    response = see(_on_this_site(then))
    visit.set_cookie(response, session)
    return response


def _on_this_site(path: str) -> str:
    """A browser reads both //host and /\\host as another site."""
    return path if re.fullmatch(r"/(?![/\\])[!-~]*", path) else "/"
