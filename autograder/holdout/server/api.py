"""What `holdout submit` calls."""

import msgspec
from fastapi import APIRouter, Response
from starlette.concurrency import run_in_threadpool

from holdout.server import receipts
from holdout.server.guards import UPLOADS, Bearer
from holdout.server.intake import receive
from holdout.student.sending import API, MAX_UPLOAD_BYTES, Feedback

router = APIRouter(prefix=API)


@router.get("/assignments/{assignment}")
def greet(assignment: str, visit: Bearer) -> Response:
    """Let a client try its token before it sends anything large."""
    visit.open_assignment(assignment)
    return _json(visit.student.label)


@router.post("/assignments/{assignment}/attempts")
async def submit(assignment: str, visit: Bearer) -> Response:
    visit.open_assignment(assignment)
    visit.limit(UPLOADS)
    parts = {"submission.zip": await visit.body(MAX_UPLOAD_BYTES).body()}

    def keep() -> Response:
        received, new = receive(visit, assignment, parts)
        return _json(receipts.receipt(visit, received, new=new), 201 if new else 200)

    return await run_in_threadpool(keep)


@router.get("/attempts/{receipt}")
def verdict(receipt: str, visit: Bearer) -> Response:
    received = visit.upload(receipt)
    if (result := visit.course_state.current_result(received)) is None:
        return _json(Feedback(False, receipts.progress(visit.dispatcher.queue, received)))
    disclosure = visit.disclosure(received.assignment)
    hidden_too = disclosure.show_hidden(result)
    feedback = receipts.feedback(result, hidden_too=hidden_too)
    if not (hidden_too or feedback.note):
        feedback.note = disclosure.when_scores_show
    return _json(feedback)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
