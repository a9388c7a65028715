"""Who has gained or lost what since grades were last exported."""

from collections import defaultdict

import msgspec

from holdout.gradebook.facts import ExportedGrade, KeptScore, Snapshot, StoredResult
from holdout.gradebook.grades import ClassGrades, Grade, State
from holdout.gradebook.records import AssignmentRecords
from holdout.grading.result import Status
from holdout.lms.students import Student


class Change(msgspec.Struct, frozen=True):
    student: Student
    before: float | None
    after: float | None
    reasons: list[str]
    regraded: bool  # caused by new checks, not by the student or a marker

    @property
    def gain(self) -> float:
        both = self.before is not None and self.after is not None
        return round((self.after or 0) - (self.before or 0), 2) if both else 0.0


def snapshot(grade: Grade) -> Snapshot:
    result = grade.result if grade.result and grade.result.status is Status.GRADED else None
    return Snapshot(
        files=grade.attempt.files if grade.attempt else "",
        checks=result.provenance.checks if result else "",
        tasks={task.name: task.score for task in result.tasks} if result else {},
        by_hand=sum(found.mark.points or 0 for found in grade.marks.values()),
        penalty=round(grade.penalty, 2),
        total=grade.total,
        unmarked=bool(grade.unmarked),
        excused=grade.state is State.EXCUSED,
        engine=result.provenance.versions["holdout"] if result else "",
        max_score=result.max_score if result else 0.0,
        kept=grade.kept,
    )


def changes(records: AssignmentRecords, class_grades: ClassGrades) -> list[Change]:
    """Return each grade that has changed since it was exported, the greatest loss first."""
    exported, found = _exported(records), []
    for grade in class_grades.grades.values():
        history = _history(exported, grade)
        waits = grade.state is State.HELD and grade.total is None  # it may come out the same
        if history and not waits and (change := _change(grade, history[-1], snapshot(grade))):
            found.append(change)
    return sorted(found, key=lambda change: (change.gain, change.student.id))


def _change(grade: Grade, old: Snapshot, new: Snapshot) -> Change | None:
    if old.excused or new.excused:
        reason = f"now {grade.state}" if new.excused else "no longer excused"
        same = old.excused and new.excused
        return None if same else Change(grade.student, old.total, new.total, [reason], False)
    same_work = old.files == new.files
    tasks = [
        f"{name}: {old.tasks.get(name, 0):g} to {new.tasks.get(name, 0):g}"
        for name in old.tasks | new.tasks
        if old.tasks and new.tasks and old.tasks.get(name, 0) != new.tasks.get(name, 0)
    ]
    awaited = old.unmarked and same_work and old.by_hand != new.by_hand  # expected, so not reported
    if (old.total == new.total or awaited) and not (same_work and tasks):
        return None
    reasons = tasks.copy() if same_work else ["another attempt counts", *tasks]
    if old.by_hand != new.by_hand:
        reasons.append("marks")
    if old.kept != new.kept:
        reasons.append(
            "keeps the earlier score" if new.kept else "no longer keeps an earlier score"
        )
    if new.total is None:
        reasons.append(f"now {grade.state}")
    elif old.penalty != new.penalty:
        reasons.append(f"late penalty: {old.penalty:g} to {new.penalty:g}")
    regraded = bool(tasks) and (same_work or (old.checks, old.engine) != (new.checks, new.engine))
    return Change(grade.student, old.total, new.total, reasons or ["policy"], regraded)


def record_export(records: AssignmentRecords, class_grades: ClassGrades) -> None:
    """Make the grades as they stand the ones that later changes are measured from.

    A grade that has no total for now is left out. So a faulty release, which holds every grade
    back, does not wipe out what the next regrade is compared with.
    """
    exported, facts = _exported(records), []
    for grade in class_grades.grades.values():
        new = snapshot(grade)
        if (new.total is not None or new.excused) and _history(exported, grade)[-1:] != [new]:
            facts.append(ExportedGrade(records.id, grade.owners[0], new))
    records.database.add(facts)


def keep_higher(records: AssignmentRecords) -> int:
    """Let each student keep their automatic score from before the regrade, where it is higher.

    That is the score last exported or, if none was, the attempt's previous score. Return how many
    attempts keep one.
    """
    class_grades, exported = records.grades(), _exported(records)
    results, kept = class_grades.results, records.kept_scores()
    now = (results.release.fingerprint, results.engine)
    earlier = {
        (stored.attempt, stored.files): stored
        for stored in records.select(StoredResult)
        if stored.score is not None and (stored.fingerprint, stored.engine) != now
    }
    new: dict[str, KeptScore] = {}
    for grade in class_grades.grades.values():
        went_out = [
            old
            for old in _history(exported, grade)
            if old.tasks and (old.checks, old.engine) != now
        ]
        for attempt in grade.attempts:
            if went_out and went_out[-1].files == attempt.files:
                tasks, out_of = went_out[-1].tasks, went_out[-1].max_score
            elif not went_out and (result := earlier.get((attempt.key, attempt.files))):
                whole = records.read_result(result.content)
                tasks, out_of = {task.name: task.score for task in whole.tasks}, whole.max_score
            else:
                continue
            candidate = KeptScore(records.id, attempt.key, tasks, out_of)
            score, most = results.score(attempt.key), results.release.max_score
            to_beat = max((score or 0) / (most or 1), _share(kept.get(attempt.key)))
            # A score is rounded to four decimals, and the sum of its tasks is not.
            if _share(candidate) > to_beat + 1e-4 / (most or 1):
                new[attempt.key] = candidate
    records.database.add(new.values())
    return len(new)


def stop_keeping_higher(records: AssignmentRecords) -> int:
    """Withdraw every kept score, and return how many there were."""
    kept = records.kept_scores()
    records.database.add(KeptScore(records.id, key, {}, 0) for key in kept)
    return len(kept)


def _share(kept: KeptScore | None) -> float:
    return sum(kept.tasks.values()) / kept.out_of if kept and kept.out_of else 0.0


def _exported(records: AssignmentRecords) -> dict[str, list[Snapshot]]:
    by_owner = defaultdict(list)
    for fact in records.select(ExportedGrade):
        by_owner[fact.owner].append(fact.grade)
    return by_owner


def _history(exported: dict[str, list[Snapshot]], grade: Grade) -> list[Snapshot]:
    return next((exported[owner] for owner in grade.owners if owner in exported), [])
