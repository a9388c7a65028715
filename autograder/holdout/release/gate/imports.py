"""That an assignment imports only what its release will declare."""

import ast
import sys
from collections.abc import Iterator
from importlib.metadata import packages_distributions

from holdout.answer_key.recording import Recorder
from holdout.answer_key.sources import gather
from holdout.environment import declare
from holdout.release.attachments import Attachments

_NOTEBOOK_TOOLS = {"IPython", "ipywidgets"}  # a lab may use these, as it is never graded


def undeclared_imports(recorder: Recorder, attachments: Attachments) -> Iterator[str]:
    """Look at all the code that runs on a student's machine, or on a grader."""
    assignment = recorder.assignment
    offered = {*sys.stdlib_module_names, *declare(assignment.libraries).modules, "holdout"}
    files = [assignment.solution, *assignment.alternatives]
    answers = [f"{recorder.secret_folder}/{file.name}" for file in files]
    stub = f"{recorder.public_folder}/{assignment.id}.py"
    graded = gather(assignment.course.root, stub, *answers, *recorder.check_paths)
    modules = attachments.lab_modules()
    lab = gather(assignment.course.root, *(f"{recorder.public_folder}/{name}" for name in modules))
    lab |= {f"assignments/{path}": text for path, text in attachments.shared_code().items()}
    in_bundle = {assignment.id, "common", *_NOTEBOOK_TOOLS}
    in_bundle |= {name.partition("/")[0].removesuffix(".py") for name in modules}
    for path, text in (lab | graded).items():
        for module, line in _imports(text):
            if path in graded and (assignment.public / f"{module}.py").exists():
                yield (
                    f"{path}, line {line}, imports {module}.py, which is not there when work is "
                    "graded. Copy what it needs into this file."
                )
            elif module not in offered and (path in graded or module not in in_bundle):
                library = packages_distributions().get(module, [module])[0]
                yield (
                    f"{path}, line {line}, imports {module}, which students and graders will not "
                    f"have. Add `libraries: [{library}]` to {assignment.id} in grading.yml."
                )


def _imports(text: str) -> Iterator[tuple[str, int]]:
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node.lineno
