"""Making one assignment's release: its key, after the gate, and the files that follow from it."""

import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from holdout.answer_key.key import AnswerKey
from holdout.answer_key.lock import LockRecord
from holdout.answer_key.recording import Recorder
from holdout.course import Assignment
from holdout.data.frozen import Frozen
from holdout.errors import HoldoutError
from holdout.release.archives import Wheel
from holdout.release.autograder import autograder_zip
from holdout.release.builds import Build
from holdout.release.bundle import assignment_files
from holdout.release.bundle_root import BundleFiles, root_files, under_root
from holdout.release.concept_answers import letters_in
from holdout.release.gate.parts import QUICK, Gate
from holdout.zips import zipped


@dataclass
class Release:
    assignment: Assignment
    seed: str
    data: Frozen
    key: AnswerKey
    remarks: list[str] = field(default_factory=list)

    @classmethod
    def make(
        cls, assignment: Assignment, seed: str, data: Frozen, *, gate: bool = True
    ) -> "Release":
        recorder = Recorder(assignment, data)
        if not gate:
            return cls(assignment, seed, data, recorder.record(seed))
        checker, remarks = Gate(recorder, seed), []
        for finding in map(checker.run, QUICK):
            if finding.problems:
                listed = textwrap.indent("\n".join(finding.problems), "  ")
                raise HoldoutError(
                    f"{assignment.id} fails the gate, and is not released:\n{listed}"
                )
            remarks += finding.notes
        return cls(assignment, seed, data, checker.judge.key, remarks)

    def student_files(self, wheel: Wheel, *, hidden: bool = False) -> BundleFiles:
        own = assignment_files(self.assignment, self.key, self.data, hidden=hidden)
        return under_root(root_files(self.assignment.course, wheel), self.assignment, own)

    def build(self, wheel: Wheel, root: BundleFiles) -> Build:
        assignment, key = self.assignment, self.key
        own = assignment_files(assignment, key, self.data, hidden=False)
        return Build(
            bundle=zipped(under_root(root, assignment, own)),
            own=list(own),
            autograder=autograder_zip(key, wheel, assignment.course.settings.hidden_results),
            record=LockRecord(
                seed=self.seed,
                fingerprint=key.fingerprint,
                data=key.data,
                asked_for=assignment.settings.data,
                versions=key.versions,
                letters=letters_in(key),
            ),
            points=[task.points for task in key.tasks],
            remarks=self.remarks,
        )

    def write(self, out: Path, wheel: Wheel, *, lock: bool) -> None:
        build = self.build(wheel, root_files(self.assignment.course, wheel))
        build.write(self.assignment, out)
        if lock:
            build.lock(self.assignment, self.data)
