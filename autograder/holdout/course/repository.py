"""An instructor's course as a git repository, into which each new version is merged.

Every version of our own files is one commit, whose parent is the version before. The instructor's
commits branch off that line, so git finds the right base for a three-way merge by itself.
"""

import os
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from packaging.version import Version
from ruamel.yaml import YAML

from holdout.course.documents import conflict_line, editing
from holdout.course.git import Git, repository_of
from holdout.course.layout import PARTS, SETTINGS, Course
from holdout.course.originals import Original
from holdout.errors import HoldoutError
from holdout.files import write_atomically

BEFORE_UPGRADE = "before-upgrade"  # a tag on the commit that the latest upgrade started from
_TRAILER = "Holdout-Version"  # marks a commit of our own files
_HOOK = Path(__file__).parent / "templates/pre-commit"
_AS_HOLDOUT = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "Holdout"), ("EMAIL", "holdout@localhost"))
}
# Other new files may be private, as a download is, so they are left for a person to add.
_SOURCES = (".py", ".md", ".yml", ".svg", ".png")


@dataclass
class UpgradeOutcome:
    version: str
    conflicts: list[str] = field(default_factory=list)
    still_deleted: list[str] = field(default_factory=list)  # files that we changed and they deleted
    is_new: bool = True  # False if the course had this version already


def copy_course(folder: Path) -> bool:
    """Write the installed course into `folder`. Return whether it could be made a repository."""
    if taken := [part for part in PARTS if (folder / part).exists()]:
        raise HoldoutError(f"{folder} already has {taken[0]}. Name a new or empty folder.")
    original = Original.installed()
    for name, content in original.files.items():
        if not (path := folder / name).exists():
            write_atomically(path, content)
        elif name == ".gitignore":
            write_atomically(path, content + b"\n" + path.read_bytes())
    if Git.is_installed():
        Repository(folder.resolve()).adopt(original)
    return Git.is_installed()


class Repository:
    """The repository that has the course at `root`. It is made if there is none."""

    def __init__(self, root: Path) -> None:
        if not Git.is_installed():
            raise HoldoutError("An upgrade is a git merge. Install git, from https://git-scm.com.")
        self.root, git = root, Git(root)
        if not (root / ".git").exists() and not (
            repository_of(root) and git.ask("ls-files", SETTINGS)
        ):
            git("-c", "init.defaultBranch=main", "init", "--quiet")
        self.git = git if git.ask("var", "GIT_COMMITTER_IDENT") else Git(root, _AS_HOLDOUT)

    def adopt(self, original: Original) -> str:
        """Record that the course began as `original`, and return the commit of that."""
        git, commit = self.git, self._commit_original(original, parent="")
        had_commits = git.ask("rev-parse", "--verify", "HEAD")
        if not had_commits:
            git("reset", "--quiet", commit)
        self._save_edits(also=original.files)
        if had_commits:
            message = f"Note that the course began as Holdout {original.version}"
            git("merge", "--allow-unrelated-histories", "--strategy=ours", "-m", message, commit)
        hook = self.root / git("rev-parse", "--git-common-dir") / "hooks/pre-commit"
        if not hook.exists():
            write_atomically(hook, _HOOK.read_bytes())
            hook.chmod(0o755)
        return commit

    def is_merging(self) -> bool:
        return bool(self.git.ask("rev-parse", "--verify", "MERGE_HEAD"))

    def upgrade(self, began_as: Original | None = None) -> UpgradeOutcome:
        """Merge in the installed version, or finish doing so once its conflicts are settled."""
        if self.is_merging():
            return self._finish(accept_unmarked=True)
        git, new = self.git, Original.installed()
        base = git.ask("log", "-1", "--topo-order", "--format=%H", f"--grep=^{_TRAILER}: ")
        base = base or self.adopt(began_as or Original.of(Course(self.root)))
        if Version(had := self._version_of(base)) > Version(new.version):
            raise HoldoutError(
                f"This course is of version {had}, and the installed Holdout is the older "
                f"{new.version}. Install {had} or a later one."
            )
        commit = self._commit_original(new, parent=base)
        if not git("diff", "--name-only", base, commit):
            return UpgradeOutcome(new.version, is_new=False)
        self._save_edits()
        git("update-ref", f"refs/tags/{BEFORE_UPGRADE}", "HEAD")
        tag = f"holdout-{new.version}"  # git shows this name in the marks of each conflict
        git("update-ref", f"refs/tags/{tag}", commit)
        done = git.run("merge", "--no-ff", "--no-commit", tag)
        if not self.is_merging():
            raise HoldoutError(f"Git could not start the merge:\n{done.stderr.strip()}")
        return self._finish(accept_unmarked=False)

    def undo(self, assignment: str) -> str:
        """Put one assignment back as it was before the latest upgrade. Return the commit."""
        git, before = self.git, f"refs/tags/{BEFORE_UPGRADE}"
        if self.is_merging() or not (settings := git.ask("show", f"{before}:./{SETTINGS}")):
            raise HoldoutError("There is no finished upgrade to undo.")
        if (was := YAML().load(settings)["assignments"].get(assignment)) is None:
            raise HoldoutError(f"The course had no {assignment} before the upgrade.")
        self._save_edits()
        folders = (f"assignments/{assignment}", f"reference/{assignment}")
        git("restore", "--source", before, "--staged", "--worktree", "--", *folders)
        with editing(self.root / SETTINGS) as content:
            entry = content["assignments"][assignment]
            for key in ("data", "libraries", "tasks"):  # its dates and its rules stay as they are
                if key in was and was[key] != entry.get(key):
                    entry[key] = was[key]
        git("add", SETTINGS)
        git("commit", "--quiet", "--allow-empty", "-m", f"Undo the upgrade of {assignment}")
        return git("rev-parse", "--short", "HEAD")

    def changed_files(self) -> list[str]:
        """Return the files that differ from what they were before the latest upgrade."""
        return self.git.paths("diff", "--name-only", "--relative", f"refs/tags/{BEFORE_UPGRADE}")

    def untracked_files(self) -> list[str]:
        return self.git.paths("ls-files", "--others", "--exclude-standard")

    def _finish(self, *, accept_unmarked: bool) -> UpgradeOutcome:
        """Commit the merge if no conflict is left.

        A picture, or a file that we have removed, has no marks to show its conflict. It is listed
        once, and the next run accepts it as it then is.
        """
        git = self.git
        if not (version := self._version_of("MERGE_HEAD")):
            raise HoldoutError("Another merge is under way. Finish it, or `git merge --abort`.")
        merge = UpgradeOutcome(version)
        sides: dict[str, set[str]] = {}
        for entry in git.paths("ls-files", "--unmerged"):
            about, _, name = entry.partition("\t")
            sides.setdefault(name, set()).add(about.split()[-1])
        for name, stages in sides.items():
            path = self.root / name
            if stages == {"1", "3"}:  # git's numbers for the base and for the side being merged in
                git("rm", "--quiet", "--force", "--", name)
                merge.still_deleted.append(name)
            elif accept_unmarked and not (path.exists() and conflict_line(path)):
                git("add", "--all", "--", name)
            else:
                merge.conflicts.append(name)
        if accept_unmarked:  # a file may have been added with its marks still in it
            changed = (name for name in self.changed_files() if name not in merge.conflicts)
            present = (name for name in changed if (self.root / name).is_file())
            merge.conflicts += [name for name in present if conflict_line(self.root / name)]
        if not merge.conflicts:
            git("add", "--update", ".")
            git("commit", "--quiet", "-m", f"Upgrade to Holdout {version}")
        return merge

    def _save_edits(self, also: Collection[str] = ()) -> None:
        """Commit the course as it is, so that a merge can lose nothing."""
        new = [
            name
            for name in self.untracked_files()
            if name in also
            or name == "README.md"
            or (name.startswith(PARTS) and name.endswith(_SOURCES))
        ]
        self.git(
            "update-index", "--add", "-z", "--stdin", given="".join(f"{name}\0" for name in new)
        )
        self.git("add", "--update", ".")
        if self.git("diff", "--cached", "--name-only"):
            self.git("commit", "--quiet", "-m", "Save the course as it stands")

    def _commit_original(self, original: Original, parent: str) -> str:
        """Make a commit of our own files alone. The course and its index are not touched."""
        prefix = self.git("rev-parse", "--show-prefix")
        with tempfile.TemporaryDirectory() as name:
            tree = Path(name) / "tree"
            for path, content in original.files.items():
                write_atomically(tree / prefix / path, content)
            places = {
                "GIT_DIR": self.git("rev-parse", "--absolute-git-dir"),
                "GIT_WORK_TREE": os.fspath(tree),
                "GIT_INDEX_FILE": os.fspath(tree.with_name("index")),
            }
            git = Git(tree, places | _AS_HOLDOUT)
            git("add", "--all", "--force")
            message = f"Holdout {original.version}\n\n{_TRAILER}: {original.version}"
            parents = ["-p", parent] if parent else []
            return git("commit-tree", git("write-tree"), *parents, "-m", message)

    def _version_of(self, commit: str) -> str:
        return self.git(
            "log", "-1", f"--format=%(trailers:key={_TRAILER},valueonly)", commit
        ).strip()
