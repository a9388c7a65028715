"""What the staff's pages on one assignment share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Response
from fastapi.responses import HTMLResponse

from holdout.gradebook import ClassGrades
from holdout.gradebook.marking import Answers
from holdout.server.guards import Staff, found
from holdout.server.pages import page, see
from holdout.server.staff.forms import refusing


class AssignmentView:
    """A visit by a member of staff to the assignment that the page's address names."""

    def __init__(self, assignment: str, visit: Staff) -> None:
        found(visit.course_state.is_in_use(assignment))
        self.name, self.visit, self.course_state = assignment, visit, visit.course_state
        self.records = visit.course_state.records(assignment)

    def class_grades(self) -> ClassGrades:
        return self.course_state.class_grades(self.name)

    def questions(self) -> dict[str, Answers]:
        return self.course_state.answers(self.name)

    @contextmanager
    def change(self) -> Iterator[None]:
        """Record all that is done inside under the visitor's name, or else refuse the form."""
        with refusing(), self.records.term.change(self.visit.label):
            yield

    def page(self, template: str, /, **values: object) -> HTMLResponse:
        return page(self.visit, template, name=self.name, **values)

    def see(self, path: str = "") -> Response:
        """Go to one of this assignment's pages."""
        return see(f"/staff/{self.name}{path}")


StaffView = Annotated[AssignmentView, Depends()]
