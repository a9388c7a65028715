"""A paper for each student, from the attempt that counts, or else the reason that there is none."""

import sys
import traceback
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field

from holdout.course import Assignment
from holdout.errors import HoldoutError, NotConfined, Unreadable
from holdout.gradebook import AssignmentRecords, State
from holdout.gradebook.grades import Grade
from holdout.grading.grader import Grader
from holdout.lms.students import Student
from holdout.quiz.inputs import Topic, topics
from holdout.quiz.papers import Paper, choose_questions
from holdout.quiz.running import Caller
from holdout.submission.choose import choose, holds_work

_SOLUTION_SECONDS = 20.0  # for a call of the course's own code, which may import a library


@dataclass
class ClassQuiz:
    assignment: str
    title: str
    seed: str
    papers: list[Paper] = field(default_factory=list)
    without: list[tuple[Student, str]] = field(default_factory=list)  # each with the reason


class _NoPaper(Exception):
    """A student gets no paper. The message tells the instructor why."""


def set_quiz(
    assignment: Assignment,
    records: AssignmentRecords,
    grades: list[Grade],
    grader: Grader,
    seed: str,
    on_student: Callable[[], None],
) -> ClassQuiz:
    quiz = ClassQuiz(assignment.id, grader.key.title, seed)
    found = _topics(assignment, grader, seed)
    for grade in sorted(grades, key=lambda grade: grade.student.label.casefold()):
        try:
            quiz.papers.append(_paper(grade, records, found, grader, seed))
        except (_NoPaper, Unreadable) as reason:
            quiz.without.append((grade.student, str(reason)))
        except NotConfined:
            raise
        except Exception:  # one student's code must not cost the class its papers
            print(f"Fault on {grade.student.id!r}:\n{traceback.format_exc()}", file=sys.stderr)
            grader.close()  # the next student gets a new launcher
            quiz.without.append((grade.student, "Holdout failed, through no fault of theirs."))
        on_student()
    return quiz


def _topics(assignment: Assignment, grader: Grader, seed: str) -> dict[str, Topic]:
    files = (assignment.solution, assignment.solution.with_name("alternative.py"))
    solutions = [file.read_text(encoding="utf-8") for file in files if file.exists()]
    tasks = [task.name for task in grader.key.tasks]
    with closing(Caller(grader.launcher("\n".join(solutions)), _SOLUTION_SECONDS)) as caller:
        found = topics(grader.key.stub, tasks, solutions, caller, seed)
    if not found:
        raise HoldoutError(
            f"No task of {assignment.id} yields a question. That takes a model answer, and a "
            "worked example on plain data (`>>>`) in the stub's docstring."
        )
    return found


def _paper(
    grade: Grade, records: AssignmentRecords, found: dict[str, Topic], grader: Grader, seed: str
) -> Paper:
    if grade.state is State.EXCUSED:
        raise _NoPaper("Excused from the assignment.")
    if grade.attempt is None:
        raise _NoPaper("No attempt counts." if grade.attempts else "Handed in nothing.")
    graded_file = grade.result.graded_file if grade.result else ""
    submission = choose(records.files(grade.attempt), grader.key, graded_file)
    if not holds_work(submission.cells, grader.key):
        raise _NoPaper(f"No task is begun in {submission.file}.")
    launcher = grader.launcher(submission.own_code)
    tasks = [task.name for task in grader.key.tasks]
    questions = choose_questions(submission, tasks, found, launcher, f"{seed} {grade.student.id}")
    if not questions:
        raise _NoPaper(f"No function in {submission.file} both runs and is short enough to ask on.")
    return Paper(grade.student, questions)
