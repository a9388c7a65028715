"""That an assignment's files agree with one another."""

import ast
import doctest
import re
import warnings
from collections.abc import Iterator

from holdout.answer_key.recording import Recorder
from holdout.checks.language import Quiz
from holdout.course import authored, handout
from holdout.course.documents import read_text
from holdout.course.edition import names_the_lab_takes
from holdout.course.scripts import Script
from holdout.errors import HoldoutError, suggestion
from holdout.release.attachments import Attachments
from holdout.release.gate.imports import undeclared_imports


def disagreements(recorder: Recorder) -> Iterator[str]:
    """Yield each fault, with its file and its fix."""
    attachments = Attachments(recorder.edition)
    yield from undeclared_imports(recorder, attachments)
    yield from attachments.dead_links()
    for check in (_tasks, _lab, _questions, _unexplained_options, _mistakes):
        yield from check(recorder)


def _tasks(recorder: Recorder) -> Iterator[str]:
    assignment, folder = recorder.assignment, recorder.public_folder
    stub, text = f"{folder}/{assignment.stub.name}", read_text(assignment.handout)
    stubs, solutions = recorder.stubs, Script(recorder.solution).functions
    hints = recorder.hints
    for name in recorder.edition.tasks:
        task = recorder.tasks[name]
        if _signature(stubs[name]) != _signature(solutions[name]):
            yield f"{stub}: {name} has another signature in solution.py. Make the two the same."
        if len({check.title for check in task.authored_checks}) < len(task.authored_checks):
            yield f"{folder}/checks.py: two checks of {name} have the same title. Change one."
        if f"`{name}`" not in text:
            yield f"{folder}/README.md does not mention `{name}`. Name it there, in backticks."
        if isinstance(task, Quiz):
            continue
        docstring = ast.get_docstring(stubs[name]) or ""
        if [ast.unparse(line) for line in stubs[name].body[1:]] != ["raise NotImplementedError"]:
            yield (
                f"{stub}, {name}: the stub's body must be a docstring and `raise "
                f"NotImplementedError`. To give students its code, add `skip: [{name}]` instead."
            )
        yield from (f"{stub}, {name}: {fault}" for fault in _examples(name, docstring, recorder))
        for rule in task.forbids:
            if rule.rpartition(".")[2] not in docstring:
                yield f"{stub}, {name}: it forbids {rule}, and does not say so. Add that."
        if not hints.get(name):
            yield f"{folder}/hints.yml has no hints for {name}. Add one or more."
    for name in sorted(hints.keys() - recorder.tasks.keys()):
        yield f"{folder}/hints.yml: there is no task {name}. Remove its hints."


def _lab(recorder: Recorder) -> Iterator[str]:
    """A release does not run the lab, which may take minutes, so its imports are read."""
    stub = Script(recorder.stub)
    defined = set().union(*map(stub.binds, stub.statements))
    for name in sorted(names_the_lab_takes(recorder.assignment) - defined):
        yield (
            f"{recorder.public_folder}/lab.py imports {name}, which the stub lacks, so the lab "
            "would fail for every student. Take it out of the lab or, if it was a task, put it "
            f"back and add `skip: [{name}]` to {recorder.assignment.id} in grading.yml."
        )


def _questions(recorder: Recorder) -> Iterator[str]:
    text, page = read_text(recorder.assignment.handout), f"{recorder.public_folder}/README.md"
    rubrics = authored.rubrics(recorder.assignment)
    for title, names, file in (
        (handout.CONCEPTS, _choices(recorder), f"{recorder.public_folder}/checks.py"),
        (handout.WRITTEN, rubrics, f"{recorder.secret_folder}/rubric.yml"),
    ):
        for name in sorted(names.keys() ^ handout.questions(text, title).keys()):
            yield (
                f"{name} must be both in {file} and, as `### {name}` under `## {title}`, in "
                f"{page}. Add it where it is missing. To drop a question, keep it in both and add "
                f"`skip: [{name}]` in grading.yml."
            )


def _mistakes(recorder: Recorder) -> Iterator[str]:
    headings = handout.headings(read_text(recorder.assignment.handout))
    names = [mistake.name for mistake in recorder.mistakes]
    for mistake in recorder.mistakes:
        where = f"{recorder.secret_folder}/mistakes.py, '{mistake.name}'"
        if mistake.task not in recorder.tasks:
            yield f"{where}: there is no task {mistake.task}. Remove the mistake."
        if names.count(mistake.name) > 1:
            yield f"{where}: another mistake has this name. Change one."
        if mistake.see not in headings:
            hint = suggestion(mistake.see, headings)
            yield f"{where}: the handout has no heading '{mistake.see}'. {hint}"


def _choices(recorder: Recorder) -> dict[str, str]:
    quizzes = [task for task in recorder.tasks.values() if isinstance(task, Quiz)]
    return {question: letters for quiz in quizzes for question, letters in quiz.choices.items()}


def _unexplained_options(recorder: Recorder) -> Iterator[str]:
    if not (explained := recorder.explanations):
        return
    asked, file = _choices(recorder), f"{recorder.secret_folder}/concepts.yml"
    for question in sorted(explained.keys() - asked.keys()):
        yield f"{file}: there is no question {question}. Remove its lines."
    for question, letters in asked.items():
        lines = explained.get(question, {})
        if set(lines) != set(letters) or not all(line.strip() for line in lines.values()):
            yield f"{file}: {question} needs one line for each of {', '.join(letters)}."


def _signature(function: ast.FunctionDef) -> tuple[str, str]:
    return ast.dump(function.args), ast.dump(function.returns) if function.returns else ""


def _examples(name: str, docstring: str, recorder: Recorder) -> Iterator[str]:
    """Run the stub's examples with the stub's own imports and the solution's tasks."""
    namespace: dict[str, object] = {"__name__": recorder.reference.__name__}
    try:
        exec(compile(recorder.stub, "stub", "exec"), namespace)
    except Exception as error:
        stub = f"{recorder.public_folder}/{recorder.assignment.stub.name}"
        raise HoldoutError(f"{stub} does not run: {error!r}. Correct that.") from None
    namespace |= {task: getattr(recorder.reference, task, None) for task in recorder.tasks}
    test = doctest.DocTestParser().get_doctest(docstring, namespace, name, None, None)
    if not test.examples:
        yield "its docstring has no example. Add one, as `>>> call` and then its output."
    report: list[str] = []
    with warnings.catch_warnings(action="ignore"):
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
        runner.run(test, out=report.append)
    if report:
        yield f"its docstring's example fails. Correct it, or the solution.\n{_brief(report[0])}"


def _brief(report: str) -> str:
    """Leave the place and the traceback out of doctest's report, and keep the error itself."""
    report = report[report.index("Failed example:") :].strip()
    return re.sub(r" +Traceback \(most recent call last\):\n(?: {6}.*\n)+", "", report)
