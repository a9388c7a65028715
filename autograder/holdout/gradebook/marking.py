"""The written answers, as markers go through them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

import msgspec

from holdout.files import digest
from holdout.gradebook.grades import ClassGrades, Grade, State
from holdout.gradebook.marks import shown


class Answers(msgspec.Struct, frozen=True):
    question: str
    grades: dict[str, Grade]  # by a handle that does not show whose it is, and in its order

    def is_marked(self, handle: str) -> bool:
        return shown(self.grades[handle].marks.get(self.question))[0] is not None

    @property
    def marked(self) -> int:
        return sum(map(self.is_marked, self.grades))

    def unmarked_after(self, handle: str) -> list[str]:
        """Return the unmarked answers that follow one, and then those before it."""
        unmarked = [other for other in self.grades if not self.is_marked(other)]
        return sorted(unmarked, key=lambda other: other <= handle)

    def comments(self, most: int) -> list[str]:
        """Return the lines of comment that were used most, the oldest first."""
        found = (grade.marks.get(self.question) for grade in self.grades.values())
        marks = sorted((each.mark for each in found if each), key=lambda mark: mark.recorded)
        uses = Counter(line.strip() for mark in marks for line in mark.comment.splitlines())
        del uses[""]
        commonest = dict(uses.most_common(most))
        return [line for line in uses if line in commonest]


def to_mark(class_grades: ClassGrades) -> Iterator[tuple[str, Grade]]:
    """Yield each written answer, question by question. A group's comes once."""
    if class_grades.release.is_exam:
        grades = class_grades.grades.values()
        candidates = [grade for grade in grades if grade.state is not State.EXCUSED]
        yield from product(class_grades.questions, candidates)
        return
    for question in class_grades.questions:
        listed = set()
        for grade in class_grades.grades.values():
            if grade.attempt and grade.can_be_marked:
                entry = (grade.attempt.key, shown(grade.marks.get(question)))
                if entry not in listed:
                    listed.add(entry)
                    yield question, grade


def handle_of(assignment: str, student: str) -> str:
    return digest(assignment, student)[:12]


def answers_by_question(class_grades: ClassGrades) -> dict[str, Answers]:
    handles = {key: handle_of(class_grades.assignment, key) for key in class_grades.grades}
    found: dict[str, dict[str, Grade]] = defaultdict(dict)
    for question, grade in to_mark(class_grades):
        found[question][handles[grade.student.id]] = grade
    return {
        question: Answers(question, dict(sorted(found[question].items())))
        for question in class_grades.questions
    }
