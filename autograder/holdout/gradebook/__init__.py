"""A term's one store of recorded facts, and the grades that follow from them."""

from holdout.gradebook.grades import ClassGrades, Grade, State
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term

__all__ = ["AssignmentRecords", "ClassGrades", "Grade", "State", "Term"]
