"""A term's one store of recorded facts, and the grades that follow from them.

Storage: `facts`, `database` and `migration`; `term` and `records` read a term and an assignment.
Recording: `intake` for work, `lms_tables`, `merge` and `review` for sheets, `edits` for pages.
Grades: `attempts`, then `ownership`, then `class_grades`, which calls `choice` and `scoring`.
Views: `explain`, `changes`, `history`, `summary`, `totals`, `tables`, `marking` and `marksheet`.
"""

from holdout.gradebook.grades import ClassGrades, Grade, State
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term

__all__ = ["AssignmentRecords", "ClassGrades", "Grade", "State", "Term"]
