"""Releasing assignments to a class: all of them or none, and only what has changed is built."""

import secrets
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import msgspec

from holdout.answer_key.lock import ReleaseLock
from holdout.course import Assignment, Course
from holdout.data.frozen import Frozen
from holdout.data.store import Store
from holdout.files import digest, write_atomically
from holdout.parallel import in_parallel
from holdout.release.archives import Wheel, engine_wheel, project_table
from holdout.release.builds import Build
from holdout.release.bundle_root import BundleFiles, root_files
from holdout.release.concept_answers import require_same_letters
from holdout.release.inputs import BuildInputs, FileWatcher, alone, known_inputs


@dataclass(frozen=True)
class ReleaseOptions:
    new_seed: bool = False
    new_data: bool = False
    new_letters: bool = False
    force: bool = False


@dataclass(frozen=True)
class Released:
    assignment: Assignment
    build: Build
    is_new: bool  # False if an earlier build was still right
    moved: Path | None  # where an earlier bundle that held work is now


class _KeptBuild(msgspec.Struct):
    """An assignment's latest build, with what it was made from. It may be deleted at any time."""

    build: Build
    inputs: BuildInputs
    root: str  # a hash of the shared files in its bundle


def release_to_class(
    assignments: Sequence[Assignment],
    out: Path,
    options: ReleaseOptions,
    on_built: Callable[[], None] = lambda: None,
) -> Iterator[Released]:
    """Build every assignment, and then write each. The caller must keep other releases out."""
    wheel = engine_wheel()
    prepare = partial(_prepare, options, wheel, root_files(assignments[0].course, wheel))
    # A course ends with its largest assignments. If those came last, the other cores would idle.
    prepared = list(in_parallel(prepare, assignments[::-1], on_built))[::-1]
    for assignment, (data, is_new) in zip(assignments, prepared, strict=True):
        build = _read_kept(assignment).build
        moved = build.write(assignment, out)
        build.lock(assignment, data)
        yield Released(assignment, build, is_new, moved)


def _prepare(
    options: ReleaseOptions, wheel: Wheel, root: BundleFiles, assignment: Assignment
) -> tuple[Frozen, bool]:
    """Bring the kept build up to date. Return its data, and whether it had to be built."""
    lock = ReleaseLock(assignment)
    seed = secrets.token_hex(16) if options.new_seed else lock.seed()
    data = lock.data(refresh=options.new_data)
    engine = digest(wheel.content, repr(project_table()))
    known = partial(known_inputs, assignment, seed, engine, *data.files().values())
    at_start, shared = known(), digest(*root, *root.values())
    try:
        kept = None if options.force else _read_kept(assignment)
    except (FileNotFoundError, zlib.error, msgspec.DecodeError):
        kept = None
    is_new = False
    if not (kept and kept.inputs.are_unchanged(at_start)):
        from holdout.release.releases import Release  # slow to import, and often not needed

        (watcher := _watcher(assignment.course)).start()
        build = Release.make(alone(assignment), seed, data).build(wheel, root)
        inputs = BuildInputs(at_start, watcher.seen())
        if not inputs.are_unchanged(known()):
            # A file was saved meanwhile, so this build is never used again.
            inputs = BuildInputs("", [])
        kept, is_new = _KeptBuild(build, inputs, shared), True
        _keep(assignment, kept)
    if kept.root != shared:
        _keep(assignment, _KeptBuild(kept.build.with_root(assignment, root), kept.inputs, shared))
    if not options.new_letters:
        require_same_letters(assignment, kept.build.record.letters)
    return data, is_new


@cache
def _watcher(course: Course) -> FileWatcher:
    """The state and the data's cache give only the seed and the data, which are known inputs."""
    return FileWatcher(course.root, ignored=[course.state, Store(course).cache.root])


def _place(assignment: Assignment) -> Path:
    return assignment.course.open_state() / "builds" / f"{assignment.id}.build"


def _keep(assignment: Assignment, kept: _KeptBuild) -> None:
    content = zlib.compress(msgspec.msgpack.encode(kept), level=0)  # for its checksum
    write_atomically(_place(assignment), content, private=True)


def _read_kept(assignment: Assignment) -> _KeptBuild:
    content = zlib.decompress(_place(assignment).read_bytes())
    return msgspec.msgpack.decode(content, type=_KeptBuild)
