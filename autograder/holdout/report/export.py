"""Writing an assignment's folder of results. All of it is a view of the gradebook."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from holdout.errors import count, first_few
from holdout.files import write_atomically
from holdout.gradebook import AssignmentRecords, ClassGrades, State, tables
from holdout.gradebook.changes import Change, changes, record_export
from holdout.gradebook.folder import ResultsFolder
from holdout.gradebook.intake import GivenFiles, take_in
from holdout.gradebook.merge import shortened
from holdout.lms.feedback import feedback_zip
from holdout.lms.filling import EXCUSED
from holdout.lms.records import FOLDER, FeedbackPage, Report
from holdout.report import instructor
from holdout.report.results_folder import folder_of, write_students
from holdout.report.student import FILE as REPORT
from holdout.report.student import group_page
from holdout.report.text import group_text, student_text

CHANGES, FEEDBACK = "changes.csv", "upload-feedback.zip"


@dataclass
class Exported:
    class_grades: ClassGrades
    changes: list[Change]
    notes: list[str] = field(default_factory=list)
    withheld: bool = False  # a regrade has changed grades, and nobody has agreed to that yet
    gradebook: Path | None = None
    filled: int = 0
    feedback: Path | None = None


def export(
    folder: ResultsFolder,
    inputs: GivenFiles,
    *,
    author: str = "",
    agreed: bool = False,
    whole: bool = False,
    partial: bool = False,
) -> Exported:
    """Take in the folder's sheets and `inputs`, and then write every report, sheet and upload.

    `agreed` lets out what a regrade has changed; `whole` says that the LMS's gradebook is fresh,
    and so may go back in full; `partial` exports totals that have unmarked parts.
    """
    records, term = folder.records, folder.records.term
    with term.database.lock:
        notes = take_in(folder, inputs, author)
        with term.change(author):
            term.record_policy()
            class_grades = records.grades()
            done = Exported(class_grades, changes(records, class_grades), notes)
            done.notes += folder.write_sheets(class_grades) + _remarks(class_grades)
            pages = write_students(records, class_grades, folder.path)
            for old in (*folder.path.glob("upload-gradebook.*"), folder.path / FEEDBACK):
                old.unlink(missing_ok=True)
            from_lms = any(attempt.system != FOLDER for attempt in records.attempts().values())
            if from_lms or term.roster():
                done.withheld = not agreed and any(change.regraded for change in done.changes)
                if not done.withheld:
                    _upload_gradebook(records, done, folder.path, whole=whole, partial=partial)
                    _upload_feedback(done, folder.path, pages)
            _class_files(done, folder.path, pages)
            if not done.withheld:
                record_export(records, class_grades)
    return done


def _remarks(class_grades: ClassGrades) -> list[str]:
    grades, notes = class_grades.grades.values(), []
    late = [grade for grade in grades if grade.attempt and grade.attempt.late]
    if late and not late[0].deadline.matters:
        notes.append(
            f"The LMS marks {len(late)} late. That costs them nothing, since it takes a `due` date "
            "and a `late` rule in the course's grading.yml."
        )
    extended = [
        grade.student.id
        for grade in grades
        if grade.listing
        and grade.deadline.extension
        and grade.deadline.due
        and grade.deadline.due
        == grade.listing.extension(grade.deadline.assignment.due, grade.deadline.policy)
    ]
    if extended:
        notes.append(
            f"Extensions taken from the LMS: {', '.join(shortened(extended)).rstrip('.')}."
        )
    if older := sum(grade.has_newer_files for grade in grades):
        notes.append(
            f"For {count(older, 'student')}, the policy counts earlier files than the folder's "
            "latest. review.csv lists them."
        )
    if barred := sum(len(grade.barred) for grade in grades):
        notes.append(
            f"Not counted: {count(barred, 'attempt')} made after the student had seen hidden "
            "results. To allow one, type yes under `counts` in review.csv."
        )
    return notes


def _class_files(done: Exported, out: Path, pages: dict[str, str]) -> None:
    class_grades = done.class_grades
    links = {key: f"{folder_of(class_grades.grades[key])}/{REPORT}" for key in pages}
    has_answers = class_grades.questions and not class_grades.release.is_exam
    files = {
        "totals.csv": tables.totals_table(class_grades),
        CHANGES: tables.changes_table(done.changes) if done.changes else None,
        "class.html": instructor.class_report(class_grades, done.changes, links),
        "marking.html": instructor.marking_page(class_grades) if has_answers else None,
    }
    for name, text in files.items():
        if text is None:
            (out / name).unlink(missing_ok=True)
        else:
            write_atomically(out / name, text)


def _upload_gradebook(
    records: AssignmentRecords, done: Exported, out: Path, *, whole: bool, partial: bool
) -> None:
    if (stored := records.lms_file()) is None:
        return
    gradebook, lines = stored
    cells: dict[str, float | str] = {}
    for key, grade in done.class_grades.grades.items():
        if grade.state is State.EXCUSED:
            cells[key] = EXCUSED
        elif grade.total is not None and (
            grade.settled or (partial and grade.state is State.UNMARKED)
        ):
            cells[key] = grade.total
    by_line = {line: cells[key] for line, key in lines.items() if key in cells}
    filled = gradebook.fill(by_line, done.class_grades.possible, whole=whole)
    done.gradebook, done.filled = out / f"upload-gradebook{gradebook.suffix}", filled.count
    done.notes += filled.notes
    if absent := sorted(cells.keys() - set(lines.values())):
        done.notes.append(
            f"{len(absent)} with a grade have no row in the gradebook: {first_few(absent, 10)}."
        )
    write_atomically(done.gradebook, filled.content)


def _upload_feedback(done: Exported, out: Path, pages: dict[str, str]) -> None:
    class_grades, feedback = done.class_grades, []
    for key, grade in class_grades.grades.items():
        if grade.result:
            about = (grade, class_grades, grade.result)
            own = Report(pages[key], partial(student_text, *about))
            shared = group_page(grade, class_grades)
            for_group = Report(shared, partial(group_text, *about)) if shared else None
            page = FeedbackPage(grade.student, grade.attempts, grade.listing, own, for_group)
            feedback.append(page)
    content, notes = feedback_zip(feedback)
    done.notes += notes
    if content:
        done.feedback = out / FEEDBACK
        write_atomically(done.feedback, content)
