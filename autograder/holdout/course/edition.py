"""An assignment as this course sets it: without what it skips, and with its due date and points."""

import ast
import re
from functools import cached_property

from holdout.course import authored, handout
from holdout.course.documents import read_text
from holdout.course.layout import SETTINGS, Assignment
from holdout.course.required_files import parse, require_files
from holdout.course.scripts import Script, first_line
from holdout.errors import HoldoutError, suggestion

CONCEPT_TASK = "concept_answers"
GIVEN = "# This code is given to you, since other code needs it. It earns no points."


class Edition:
    """The stub, handout and points that students get. Make a new one after a file is edited."""

    def __init__(self, assignment: Assignment) -> None:
        require_files(assignment)
        self.assignment, self.skip = assignment, set(assignment.settings.skip)
        self._handout = read_text(assignment.handout)
        self._stub = read_text(assignment.stub)
        tasks, concepts = assignment.settings.tasks, self._questions(handout.CONCEPTS)
        where = f"{SETTINGS}, assignments.{assignment.id}.skip"
        written = self._questions(handout.WRITTEN)
        known = [*tasks, *concepts, *written]
        for name in assignment.settings.skip:
            if name not in known:
                hint = suggestion(name, known)
                raise HoldoutError(f"{where}: there is no task or question '{name}'. {hint}")
        if concepts and (CONCEPT_TASK in self.skip or self.skip.issuperset(concepts)):
            self.skip |= {CONCEPT_TASK, *concepts}
        self.tasks = {name: points for name, points in tasks.items() if name not in self.skip}
        if CONCEPT_TASK in self.tasks and self.skip.intersection(concepts):
            share = len(set(concepts) - self.skip) / len(concepts)
            self.tasks[CONCEPT_TASK] = round(tasks[CONCEPT_TASK] * share, 4)
        self.skipped_tasks = [name for name in tasks if name in self.skip]
        self.skipped_questions = [name for name in written if name in self.skip]
        if not self.tasks:
            raise HoldoutError(f"{where}: no task is left. Remove the whole assignment instead.")

    def _questions(self, section: str) -> list[str]:
        return list(handout.questions(self._handout, section))

    @cached_property
    def rubrics(self) -> dict[str, authored.Rubric]:
        rubrics = authored.rubrics(self.assignment)
        return {name: rubric for name, rubric in rubrics.items() if name not in self.skip}

    @property
    def counts_written(self) -> bool:
        own = self.assignment.settings.written
        return self.assignment.course.settings.policy.written if own is None else own

    @property
    def points(self) -> float:
        written = sum(rubric.points for rubric in self.rubrics.values())
        return round(sum(self.tasks.values()) + (written if self.counts_written else 0), 2)

    @cached_property
    def _solution(self) -> Script:
        return Script(read_text(self.assignment.solution))

    @cached_property
    def given(self) -> dict[str, str]:
        """The skipped tasks whose code students get, each with the task or lab that needs it."""
        if not self.skipped_tasks:
            return {}
        stub, hints = Script(self._stub), authored.hints(self.assignment)
        uses = {}
        for task in self.tasks:
            # Students may call a task that the text points them to, even if the solution does not.
            text = " ".join([stub.split(task)[0], *hints.get(task, [])])
            uses[task] = {task, *re.findall(r"`(\w+)[`(]", text)}
        uses["the lab"] = names_the_lab_takes(self.assignment)
        given: dict[str, str] = {}
        for user, names in uses.items():
            others = self.tasks.keys() - {user}
            for node in self._solution.needed_by(names & stub.functions.keys(), known=others):
                for task in self._solution.binds(node).intersection(self.skipped_tasks):
                    given.setdefault(task, user)
        return given

    @cached_property
    def stub(self) -> str:
        if not self.skip:
            return self._stub
        whole = Script(_without_answers(self._stub, self.skip))
        rest = Script(whole.without(whole.functions[task] for task in self.skipped_tasks))
        # Given code goes above every task, so that a notebook has run it before any check.
        start = min(first_line(rest.functions[task]) for task in self.tasks)
        above = [node for node in rest.statements if node.lineno < start]
        known = set(self.tasks).union(*map(rest.binds, above))
        given = [
            f"{whole.split(name)[0]}\n{self._solution.split(name)[1]}"
            if (name := getattr(node, "name", "")) in self.given
            else self._solution.text(node)
            for node in self._solution.needed_by(self.given, known=known)
        ]
        if not given:
            return "\n".join(rest.lines)
        end = above[-1].end_lineno if above else 0
        head, tail = ("\n".join(lines).strip() for lines in (rest.lines[:end], rest.lines[end:]))
        return "\n\n\n".join([head, f"{GIVEN}\n{given[0]}", *given[1:], tail]).lstrip() + "\n"

    @cached_property
    def solution(self) -> str:
        """The model answer, without the skipped tasks that students are not given."""
        script = self._solution
        needed = script.needed_by([*self.tasks, *self.given])
        unused = [node for node in script.needed_by(self.skipped_tasks) if node not in needed]
        return _without_answers(script.without(unused), self.skip)

    @property
    def completed_stub(self) -> str:
        """What a student with right answers hands in: it relies on the given code as released."""
        own = self._solution.needed_by(self.tasks, known=self.skipped_tasks)
        return "\n\n".join([self.stub, *map(self._solution.text, own)]) + "\n"

    @cached_property
    def handout(self) -> str:
        settings = self.assignment.course.settings
        facts = [settings.title] if settings.has_title else []
        if due := settings.due_in_words(self.assignment.id):
            facts.append(f"Due {due}")
        facts.append(f"{self.points:g} points")
        notes = [" · ".join(facts)]
        if given := [f"`{task}`" for task in self.skipped_tasks if task in self.given]:
            notes.append(f"**Written for you, and worth no points:** {', '.join(given)}.")
        if dropped := [f"`{task}`" for task in self.skipped_tasks if task not in self.given]:
            notes.append(f"**Left out of this course:** {', '.join(dropped)}.")
        text = handout.without(self._handout, self.skip, list(self.assignment.settings.tasks))
        title, _, rest = text.partition("\n")
        return "\n\n".join([title, *notes, rest.lstrip("\n")])


def names_the_lab_takes(assignment: Assignment) -> set[str]:
    """Return the names that the lab imports from the student's file."""
    lab = parse(assignment.public / "lab.py")
    names: set[str] = set()
    for node in ast.walk(lab):
        if isinstance(node, ast.ImportFrom) and node.module == assignment.id:
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.Import):
            names.update("*" for alias in node.names if alias.name == assignment.id)
    if "*" in names:  # it may use any task that it mentions
        mentioned = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(lab)}
        names = (names - {"*"}) | mentioned.intersection(assignment.settings.tasks)
    return names


def _without_answers(source: str, questions: set[str]) -> str:
    """Take these questions out of the dictionary that the concept task returns."""
    script = Script(source)
    if not questions or CONCEPT_TASK not in script.functions:
        return source
    before = after = script.text(script.functions[CONCEPT_TASK])
    for name in questions:
        after = re.sub(rf"""(\n *)?(["']){re.escape(name)}\2: *(["'])\w*\3,? *""", "", after)
    return source.replace(before, after)
