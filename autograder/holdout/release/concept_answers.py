"""The right letters of released concept questions, which must not change under a class's feet."""

from holdout.answer_key.autograder_zip import read_key
from holdout.answer_key.key import AnswerKey
from holdout.answer_key.lock import ReleaseLock
from holdout.answer_key.recording import Recorder
from holdout.answer_key.sources import Sources
from holdout.checks.codec import decode
from holdout.checks.language import Quiz, chosen_letter
from holdout.course import Assignment
from holdout.errors import HoldoutError


def letters_in(key: AnswerKey) -> dict[str, str]:
    """Return the right letter of each question that a key asks."""
    tasks, letters = Sources(key.sources).tasks(key.assignment), {}
    for task in key.tasks:
        if isinstance(quiz := tasks[task.name], Quiz):
            questions = dict(enumerate(quiz.choices))
            for check in task.checks:
                blob = task.calls[check.hidden[0]].answer.blob if check.hidden else None
                if blob is not None and (question := questions.get(check.number)):
                    letters[question] = chosen_letter(decode(key.blobs[blob]), question)
    return letters


def released_letters(assignment: Assignment) -> dict[str, str]:
    """Return the latest letter of every question that any release of this term has asked."""
    lock = ReleaseLock(assignment)
    if not (lock.autograder.exists() and (record := lock.record())):
        return {}
    return letters_in(read_key(lock.autograder)) if record.letters is None else record.letters


def changed_letters(assignment: Assignment, letters: dict[str, str] | None = None) -> list[str]:
    """Return the released questions that have another letter, by default in the working tree."""
    if not (released := released_letters(assignment)):
        return []
    letters = _working_letters(assignment) if letters is None else letters
    return [name for name, letter in letters.items() if released.get(name, letter) != letter]


def _working_letters(assignment: Assignment) -> dict[str, str]:
    recorder = Recorder(assignment, ReleaseLock(assignment).data())
    return {
        question: chosen_letter(getattr(recorder.reference, name)(), question)
        for name in recorder.edition.tasks
        if isinstance(quiz := recorder.tasks[name], Quiz)
        for question in quiz.choices
        if question not in recorder.edition.skip
    }


def require_same_letters(assignment: Assignment, letters: dict[str, str] | None = None) -> None:
    if not (changed := changed_letters(assignment, letters)):
        return
    name, questions = assignment.id, ", ".join(changed)
    raise HoldoutError(
        f"{name} has been released this term, and these concept questions now have another right "
        f"letter: {questions}. An upgrade may have put their options in a new order. Students who "
        "chose the right letter would be marked wrong, so nothing was written. Ways forward:\n"
        "  - Leave it until `holdout term new`. The release that students have goes on grading.\n"
        f"  - Put the old letters back. After an upgrade: holdout upgrade --undo {name}\n"
        f"  - Drop them for everyone: add `skip: [{questions}]` to {name} in grading.yml.\n"
        "  - If the released letters were wrong, or nobody has the bundle yet: "
        f"holdout release {name} --new-letters"
    )
