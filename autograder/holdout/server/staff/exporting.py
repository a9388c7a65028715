"""Changes to a whole class, each previewed first: imports, the export, and publishing."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Response
from starlette.datastructures import FormData, UploadFile

from holdout.errors import HoldoutError, NeedsOption, count
from holdout.gradebook import AssignmentRecords
from holdout.gradebook.attempts import safe_name
from holdout.gradebook.changes import changes
from holdout.gradebook.folder import GRADES, MARKS, ResultsFolder, last_folder
from holdout.gradebook.intake import GivenFiles, take_in
from holdout.gradebook.marksheet import mark_sheet
from holdout.gradebook.merge import Conflicts, Prefer
from holdout.gradebook.preview import preview
from holdout.gradebook.tables import totals_table
from holdout.report.export import CHANGES, FEEDBACK, export
from holdout.server.guards import Refused, ShortForm, UploadForm, Visit, found
from holdout.server.memory import Proposal
from holdout.server.pages import download
from holdout.server.staff.forms import refusing, text
from holdout.server.staff.view import StaffView

router = APIRouter(prefix="/staff/{assignment}")
Change = Callable[[AssignmentRecords], list[str]]
TOTALS = "totals.csv"
PREFERENCES: dict[str, Prefer] = {"sheet": "sheet", "stored": "stored"}
EXPORTED = {
    "upload-gradebook.*": "Your LMS's gradebook, filled in.",
    FEEDBACK: "Each student's report.",
    GRADES: "The automatic scores alone, by task.",
    CHANGES: "Who has gained or lost what since the export before.",
}
GONE = "That preview is no longer open. It may have been carried out already: see the history."


def propose(
    view: StaffView, action: str, attempt: Change, carry_out: Change | None = None, *, then: str
) -> Response:
    """Show what a change would do. It takes the place of this person's last proposal."""
    with refusing():
        shown = preview(view.records, partial(attempt, view.records))
    proposal = Proposal(view.name, action, attempt, carry_out or attempt, then, shown)
    view.visit.site.proposals[view.visit.label] = proposal
    return view.see(f"/previews/{proposal.id}")


@router.get("/previews/{name}")
def show_proposal(name: str, view: StaffView) -> Response:
    proposal = _proposal(view, name)
    since = changes(view.records, view.class_grades())
    return view.page("preview.html", proposal=proposal, since=since)


@router.post("/previews/{name}")
def agree(name: str, view: StaffView, form: ShortForm) -> Response:
    visit, records = view.visit, view.records
    with refusing(), records.database.lock:
        proposal = _proposal(view, name)
        if (now := preview(records, partial(proposal.attempt, records))) != proposal.shown:
            proposal.shown = now
            visit.notify("Nothing was done, because grades have changed since. Look again.")
            return view.see(f"/previews/{name}")
        with view.change():
            notes = proposal.carry_out(records)
        del visit.site.proposals[visit.label]
    visit.notify(*notes)
    return view.see(proposal.then)


def _proposal(view: StaffView, name: str) -> Proposal:
    proposal = found(view.visit.site.proposals.get(view.visit.label), GONE)
    found((proposal.assignment, proposal.id) == (view.name, name), GONE)
    return proposal


@router.get("/export")
def export_form(view: StaffView) -> Response:
    since = changes(view.records, view.class_grades())
    last = {
        name: (what, _written(view.records, name)) for name, what in _exported(view.records).items()
    }
    return view.page("export.html", since=since, files=last)


@router.post("/export")
def propose_export(view: StaffView, form: UploadForm) -> Response:
    view.visit.dispatcher.catch_up(note_time=True)
    if not (view.records.has_work() or view.records.settings.is_exam):
        raise Refused(409, "No work has come in yet.")
    job = _ProposedExport(view.visit, form)
    return propose(view, "Export", job.take_in, job.write_files, then="/export")


class _ProposedExport:
    """The form's files are kept until its proposal is carried out or replaced."""

    def __init__(self, visit: Visit, form: FormData) -> None:
        self.folder, self.queue = tempfile.TemporaryDirectory(), visit.dispatcher.queue
        self.partial = "partial" in form
        sheet, gradebook = self._saved(form, "marks"), self._saved(form, "gradebook")
        self.inputs = GivenFiles(
            gradebook=gradebook,
            column=text(form, "column") or None,
            sheets={f"{sheet.name}, sent by {visit.label}": sheet} if sheet else {},
            prefer=PREFERENCES.get(text(form, "prefer")),
            keep_higher="keep_higher" in form or None,
        )

    def take_in(self, records: AssignmentRecords) -> list[str]:
        try:
            notes = take_in(ResultsFolder(records, last_folder(records)), self.inputs)
        except Conflicts as error:
            raise Refused(422, self._plain(f"{error}\nChoose which stands.")) from None
        except HoldoutError as error:
            problem = error.problem if isinstance(error, NeedsOption) else str(error)
            raise Refused(422, self._plain(problem)) from None
        return list(map(self._plain, notes))

    def write_files(self, records: AssignmentRecords) -> list[str]:
        folder, whole = ResultsFolder(records, last_folder(records)), bool(self.inputs.gradebook)
        done = export(folder, self.inputs, agreed=True, whole=whole, partial=self.partial)
        notes = ["Exported.", *map(self._plain, done.notes)]
        if done.gradebook:
            notes.append(f"Grades filled into the gradebook: {done.filled}.")
        queued = self.queue.running() + self.queue.waiting()
        if left := sum(received.assignment == records.id for received in queued):
            notes.append(f"The queue still held {count(left, 'attempt')}: export again after that.")
        return notes

    def _saved(self, form: FormData, field: str) -> Path | None:
        part = form.get(field)
        if not isinstance(part, UploadFile) or not part.filename:
            return None
        path = Path(self.folder.name, field, safe_name(part.filename[-60:]))
        path.parent.mkdir()
        path.write_bytes(part.file.read())
        return path

    def _plain(self, message: str) -> str:
        return message.replace(f"{self.folder.name}{os.sep}", "")


@router.get("/files/{name}")
def exported_file(name: str, view: StaffView) -> Response:
    """The mark sheet and the totals are written afresh, so that neither is ever out of date."""
    if name == MARKS:
        with view.records.database.lock:  # the sheet's marks and their versions must agree
            content = mark_sheet(view.class_grades(), view.records.marks()).encode()
    elif name == TOTALS:
        content = totals_table(view.class_grades()).encode()
    else:
        found(name in _exported(view.records))
        content = (last_folder(view.records) / name).read_bytes()
    return download(content, f"{view.name}-{name}")


def _exported(records: AssignmentRecords) -> dict[str, str]:
    out = last_folder(records)
    return {path.name: what for pattern, what in EXPORTED.items() for path in out.glob(pattern)}


def _written(records: AssignmentRecords, name: str) -> datetime:
    return datetime.fromtimestamp((last_folder(records) / name).stat().st_mtime, UTC)


@router.get("/publish")
def before_publishing(view: StaffView) -> Response:
    grades, now = view.class_grades().grades.values(), view.course_state.now()
    return view.page(
        "publish.html",
        statuses=Counter(grade.status for grade in grades),
        not_due=[grade for grade in grades if grade.deadline.due and now <= grade.deadline.due],
    )


@router.post("/publish")
def publish(view: StaffView, form: ShortForm) -> Response:
    show = form.get("show") == "yes"
    with view.change():
        view.records.set_published(show)
    view.visit.notify("The grades are published." if show else "The grades are withdrawn.")
    return view.see()
