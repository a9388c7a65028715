"""The top of the students' bundle, and how an assignment's folder is put under it."""

import json
from pathlib import Path

from holdout.bundle_layout import MANIFEST, ORDER, PYTHON_VERSION, PYTHONS, SCHEDULE, SUPPORT, TOOLS
from holdout.course import Assignment, Course
from holdout.course.documents import read_text
from holdout.environment import PYTHON, declared_versions, fitting_pythons
from holdout.files import digest
from holdout.release.archives import Wheel, requirements_of
from holdout.release.autograder import OTTER, pinned
from holdout.release.schedule import in_order_of_due_date, schedule
from holdout.zips import zipped

BundleFiles = dict[str, bytes | str]


def root_files(course: Course, wheel: Wheel) -> BundleFiles:
    """Return what all assignments share: the template, the requirements and the engine."""
    template = course.root / "student_template"
    files: BundleFiles = {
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
    wanted = declared_versions(name for other in course.assignments() for name in other.libraries)
    libraries = {name: version for name, version in wanted.items() if version}
    requirements = [f"--find-links {SUPPORT}", wheel.requirement, *pinned(libraries), "pytest>=8"]
    if "requirements-notebook.txt" not in files:  # this template's start.py cannot add them later
        requirements += ["jupyterlab>=4", *OTTER]
    files["requirements.txt"] = "".join(f"{line}\n" for line in requirements)
    files[PYTHON_VERSION] = f"{PYTHON}\n"
    files[PYTHONS] = " ".join(fitting_pythons(libraries)) + "\n"
    return files | {f"{SUPPORT}/{wheel.name}": wheel.content}


def under_root(root: BundleFiles, assignment: Assignment, own: BundleFiles) -> BundleFiles:
    """Return a whole bundle of one assignment, whose folder gains its tools and its manifest."""
    tools = _tools_file(assignment, root, own | {MANIFEST: _manifest(own)})
    own = own | {f"{assignment.id}{TOOLS}": tools}
    own[MANIFEST] = _manifest(own)
    return root | {f"{assignment.id}/{name}": body for name, body in own.items()}


def _manifest(files: BundleFiles) -> str:
    return json.dumps({name: digest(body) for name, body in files.items()}, indent=0)


def _tools_file(assignment: Assignment, root: BundleFiles, own: BundleFiles) -> bytes:
    """Return the one visible file from which a notebook sets itself up, wherever it is opened."""
    requirements = [*pinned(declared_versions(assignment.libraries)), *requirements_of("student")]
    spares = {
        f"{place}/{name}": body
        for place, files in (("root", root), ("folder", own))
        for name, body in files.items()
        if name.startswith(".")
    }
    set_up = (Path(__file__).parent / "templates/set_up.py.txt").read_bytes()
    return zipped({"set_up.py": set_up, "requirements.txt": "\n".join(requirements), **spares})
