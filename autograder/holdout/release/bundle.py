"""The students' bundle. It is built from a list of what to include: nothing is stripped."""

import tempfile
from pathlib import Path

from holdout.answer_key.key import AnswerKey
from holdout.bundle_layout import (
    HANDOUT,
    KEY,
    KEY_WITH_DATA,
    ORDER,
    PYTHON_VERSION,
    PYTHONS,
    SCHEDULE,
    SUPPORT,
)
from holdout.course import Assignment, Course
from holdout.course.documents import read_text
from holdout.course.edition import Edition
from holdout.data.frozen import Frozen
from holdout.environment import declared_versions, fitting_pythons
from holdout.release.archives import Wheel, requirements_of
from holdout.release.attachments import Attachments, with_outside_links
from holdout.release.autograder import OTTER, declared_by, pinned
from holdout.release.gate.labs import shared_code
from holdout.release.handout_page import handout_page
from holdout.release.notebook import answer_sheet, notebook
from holdout.release.otter_files import local_test
from holdout.release.schedule import in_order_of_due_date, schedule
from holdout.zips import zipped

Files = dict[str, bytes | str]


def root_files(course: Course, key: AnswerKey, wheel: Wheel) -> Files:
    """Return what all assignments share: the template, the requirements and the engine."""
    template = course.root / "student_template"
    files: Files = {
        # Stored without its dot, so that it does not govern the course's own repository.
        path.relative_to(template).as_posix().replace("gitignore", ".gitignore"): path.read_bytes()
        for path in sorted(template.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    if course.settings.has_title and (template / "README.md").exists():
        heading, guide = f"# {course.settings.title}\n", read_text(template / "README.md")
        files["README.md"] = guide.replace("# Your assignments\n", heading, 1)
    if dates := schedule(course):
        files[SCHEDULE] = dates
    files[ORDER] = " ".join(in_order_of_due_date(course)) + "\n"
    # One environment serves all the assignments in a student's folder.
    environment = declared_by(key)
    wanted = declared_versions(name for other in course.assignments() for name in other.libraries)
    libraries = {name: version for name, version in wanted.items() if version}
    libraries |= environment.libraries
    requirements = [f"--find-links {SUPPORT}", wheel.requirement, *pinned(libraries), "pytest>=8"]
    if "requirements-notebook.txt" not in files:  # this template's start.py cannot add them later
        requirements += ["jupyterlab>=4", *OTTER]
    files["requirements.txt"] = "".join(f"{line}\n" for line in requirements)
    files[PYTHON_VERSION] = f"{environment.python}\n"
    files[PYTHONS] = " ".join(fitting_pythons(libraries)) + "\n"
    return files | {f"{SUPPORT}/{wheel.name}": wheel.content}


def assignment_files(
    assignment: Assignment, key: AnswerKey, data: Frozen, *, hidden: bool
) -> Files:
    """Return one assignment's folder. With `hidden` it is for someone who studies alone."""
    edition = Edition(assignment)
    text, lab = (
        with_outside_links(markdown, assignment)
        for markdown in (edition.handout, read_text(assignment.public / "lab.py"))
    )
    attached = Attachments(edition).files()
    shown = key if hidden else key.public()
    files: Files = {
        **attached,
        "README.md": text,
        HANDOUT: handout_page(edition, attached),
        f"{key.assignment}.py": key.stub,
        f"{key.assignment}.ipynb": notebook(key, text, lab, attached),
        "lab.py": lab,
        **shared_code(assignment),
        **{f"tests/{task.name}.py": local_test(task) for task in shown.tasks},
        KEY: key.public(real_data=False).dumps(),
    }
    if hidden or any(check.real_data for task in key.tasks for check in task.checks):
        files[KEY_WITH_DATA] = shown.dumps()
    if sheet := answer_sheet(text):
        files["answers.md"] = "\n\n".join([f"# Written answers: {key.assignment}", *sheet]) + "\n"
    with tempfile.TemporaryDirectory() as name:
        data.copy_to(Path(name))
        return files | {f"data/{path.name}": path.read_bytes() for path in Path(name).iterdir()}


def tools_file(key: AnswerKey, root: Files, own: Files) -> bytes:
    """Return the one visible file from which a notebook sets itself up, wherever it is opened."""
    requirements = [*pinned(declared_by(key).libraries), *requirements_of("student")]
    spares = {
        f"{place}/{name}": body
        for place, files in (("root", root), ("folder", own))
        for name, body in files.items()
        if name.startswith(".")
    }
    set_up = (Path(__file__).parent / "templates/set_up.py.txt").read_bytes()
    return zipped({"set_up.py": set_up, "requirements.txt": "\n".join(requirements), **spares})
