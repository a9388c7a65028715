"""The model answers, to hand out after the deadline."""

from collections.abc import Iterable
from pathlib import Path

from holdout.course import Assignment
from holdout.course.edition import Edition
from holdout.course.privacy import make_private_folder
from holdout.files import write_atomically
from holdout.release.concept_answers import require_same_letters


def write_model_answers(assignments: Iterable[Assignment], folder: Path) -> None:
    for assignment in assignments:
        require_same_letters(assignment)
        make_private_folder(folder)
        for name, text in _model_answers(assignment).items():
            write_atomically(folder / assignment.id / name, text)


def _model_answers(assignment: Assignment) -> dict[str, str]:
    edition = Edition(assignment)
    files = {f"{assignment.id}.py": edition.solution}
    blocks = [
        f"### {question}\n\n{rubric.model_answer}\n\n"
        + "".join(
            f"- ({criterion.points:g}) {criterion.earned_by}\n" for criterion in rubric.criteria
        )
        for question, rubric in edition.rubrics.items()
    ]
    if blocks:
        files["answers.md"] = "\n".join([f"# Model answers: {assignment.id}\n", *blocks])
    return files
