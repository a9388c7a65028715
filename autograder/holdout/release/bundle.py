"""An assignment's folder in the bundle. It is a list of what to include: nothing is stripped."""

from holdout.answer_key.key import AnswerKey
from holdout.bundle_layout import (
    HANDOUT,
    KEY,
    KEY_WITH_DATA,
)
from holdout.course import Assignment
from holdout.course.documents import read_text
from holdout.course.edition import Edition
from holdout.data.frozen import Frozen
from holdout.release.attachments import Attachments, with_outside_links
from holdout.release.bundle_root import BundleFiles
from holdout.release.handout_page import handout_page
from holdout.release.notebook import answer_sheet, notebook
from holdout.release.otter_files import local_test


def assignment_files(
    assignment: Assignment, key: AnswerKey, data: Frozen, *, hidden: bool
) -> BundleFiles:
    """Return one assignment's folder. With `hidden` it is for someone who studies alone."""
    edition = Edition(assignment)
    text, lab = (
        with_outside_links(markdown, assignment)
        for markdown in (edition.handout, read_text(assignment.public / "lab.py"))
    )
    attachments = Attachments(edition)
    attached = attachments.files()
    shown = key if hidden else key.public()
    files: BundleFiles = {
        **attached,
        "README.md": text,
        HANDOUT: handout_page(edition, attached),
        f"{key.assignment}.py": key.stub,
        f"{key.assignment}.ipynb": notebook(key, text, lab, attached),
        "lab.py": lab,
        **attachments.shared_code(),
        **{f"tests/{task.name}.py": local_test(task) for task in shown.tasks},
        KEY: key.public(real_data=False).dumps(),
    }
    if hidden or any(check.real_data for task in key.tasks for check in task.checks):
        files[KEY_WITH_DATA] = shown.dumps()
    if sheet := answer_sheet(text):
        files["answers.md"] = "\n\n".join([f"# Written answers: {key.assignment}", *sheet]) + "\n"
    return files | {f"data/{name}": content for name, content in data.files().items()}
