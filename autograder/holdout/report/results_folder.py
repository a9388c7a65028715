"""Each student's folder of results, and `grades.csv`, which has a row for each folder."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from holdout.files import write_atomically, write_if_changed
from holdout.gradebook import AssignmentRecords, ClassGrades, Grade
from holdout.gradebook.attempts import safe_name
from holdout.gradebook.folder import GRADES
from holdout.gradebook.sheets import to_csv
from holdout.grading.result import Result
from holdout.grading.results_file import FILE, gradescope_results
from holdout.lms.owners import provisional_ids
from holdout.lms.records import FOLDER
from holdout.report.student import FILE as REPORT
from holdout.report.student import render, student_page


def write_students(
    records: AssignmentRecords, class_grades: ClassGrades, out: Path
) -> dict[str, str]:
    """Write each student's result and page, and grades.csv. Return the pages by student."""
    shown: dict[str, Result] = {}
    pages = {}
    for key, grade in class_grades.grades.items():
        if grade.result:
            name = folder_of(grade)
            shown[name] = replace(grade.result, student=name)
            pages[key] = student_page(grade, class_grades)
            save(shown[name], pages[key], out / name)
    # Each entry of a plain folder is reported on, and so is work that has no owner yet.
    attempts = sorted(records.attempts().values(), key=lambda attempt: -attempt.arrived)
    entries = [it for it in attempts if it.system == FOLDER and it.students != []]
    for attempt in (*entries, *(unplaced.attempt for unplaced in class_grades.unplaced)):
        name = attempt.sender if attempt.system == FOLDER else attempt.key
        if name not in shown and (result := class_grades.results.get(attempt.key)):
            shown[name] = replace(result, student=name)
            save(shown[name], render(shown[name]), out / name)
    for name in _earlier_folders(records) - shown.keys():
        _remove(out / name)  # that work has turned out to be another's
    _write_grades([shown[name] for name in sorted(shown)], list(class_grades.release.tasks), out)
    return pages


def folder_of(grade: Grade) -> str:
    """Return the name of a student's folder. An entry of a plain folder keeps its own."""
    if grade.attempt and grade.attempt.system == FOLDER and not grade.shared:
        return grade.attempt.sender
    return safe_name(grade.student.id)


def save(result: Result, page: str, folder: Path) -> None:
    write_if_changed(folder / FILE, msgspec.json.encode(gradescope_results(result)))
    write_if_changed(folder / REPORT, page)


def load(folder: Path) -> Result:
    stored = msgspec.json.decode((folder / FILE).read_bytes())
    return msgspec.convert(stored["extra_data"]["holdout"], Result)


def _remove(folder: Path) -> None:
    if (folder / FILE).exists():
        (folder / FILE).unlink()
        (folder / REPORT).unlink(missing_ok=True)
        with suppress(OSError):
            folder.rmdir()


def _earlier_folders(records: AssignmentRecords) -> set[str]:
    """Return the names that a report may have had, but for those of a plain folder's entries."""
    attempts = [delivery.details for delivery in records.ownership().attempts.deliveries.values()]
    ids = set(records.term.roster().students).union(*map(provisional_ids, attempts))
    names = {*map(safe_name, ids), *(attempt.key for attempt in attempts)}
    return names - {attempt.sender for attempt in attempts if attempt.system == FOLDER}


def _write_grades(results: Iterable[Result], tasks: list[str], out: Path) -> None:
    """Write one row for each submission, with the automatic score by task."""
    rows = []
    for result in results:
        score = result.score
        scores = {} if score is None else {task.name: task.score for task in result.tasks}
        numbers = [score, result.max_score, *map(scores.get, tasks)]
        rows.append([result.student, result.status, *(n and round(n, 4) for n in numbers)])
    table = to_csv(["student", "status", "score", "max_score", *tasks], rows)
    write_atomically(out / GRADES, table.removeprefix("\ufeff"))  # scripts read this file
