"""Where a course keeps each thing."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from holdout.course.documents import read_text, read_yaml
from holdout.course.settings import AssignmentSettings, Settings
from holdout.errors import HoldoutError, suggestion
from holdout.files import write_atomically

SETTINGS = "grading.yml"
FIRST_TERM = "first"
TERMS = "terms.txt"  # in the state folder: the terms' names, of which the last is the current one
PARTS = ("assignments", "reference", "student_template", "data", SETTINGS)


@dataclass(frozen=True)
class Course:
    root: Path
    chosen_term: str | None = None  # by default, the current one

    @classmethod
    def find(cls, folder: Path | None = None) -> "Course":
        """Open the course in `folder`, or else the one that holds the working directory."""
        places = [folder] if folder else [Path.cwd(), *Path.cwd().parents]
        for place in places:
            if (place / SETTINGS).is_file():
                return cls(place.resolve())
        raise HoldoutError(
            f"There is no {SETTINGS} in {places[0]}. Run this inside a course, name one with "
            "--course DIR, or make one with `holdout init DIR`."
        )

    @classmethod
    def installed(cls) -> "Course":
        """Open the course that came with the engine, in a wheel or in a checkout."""
        source_root = Path(__file__).parents[2]
        for place in (source_root / "holdout_course", source_root.parent):
            if (place / "assignments").is_dir():
                return cls(place.resolve())
        raise HoldoutError("This engine came without the course: install holdout-course.")

    @cached_property
    def settings(self) -> Settings:
        return read_yaml(self.root / SETTINGS, Settings)

    def assignment(self, name: str) -> "Assignment":
        known = self.settings.assignments
        if name not in known:
            raise HoldoutError(f"There is no assignment '{name}'. {suggestion(name, list(known))}")
        if known[name].is_exam:
            raise HoldoutError(
                f"{name} has no tasks: people mark it. Run `holdout export {name}` for its mark "
                f"sheet, or `holdout marks {name} SHEET` with one of your own."
            )
        return Assignment(self, name)

    def assignments(self, names: tuple[str, ...] = ()) -> list["Assignment"]:
        """Return the named assignments, or all that have tasks, in the course's order."""
        with_tasks = (name for name, entry in self.settings.assignments.items() if entry.tasks)
        return [self.assignment(name) for name in dict.fromkeys(names or with_tasks)]

    @property
    def state(self) -> Path:
        """The private, git-ignored folder for the seed, releases, rosters and marks."""
        return self.root / ".holdout-state"

    def open_state(self) -> Path:
        """Return the state folder, and make it if it does not exist."""
        self.state.mkdir(mode=0o700, exist_ok=True)
        if not (self.state / ".gitignore").exists():
            write_atomically(self.state / ".gitignore", "*\n")
        return self.state

    def terms(self) -> list[str]:
        """Return the names of the course's terms. The last is the current one."""
        path = self.state / TERMS
        return path.read_text(encoding="utf-8").split() if path.exists() else [FIRST_TERM]

    @cached_property
    def term(self) -> str:
        terms = self.terms()
        if self.chosen_term not in (None, *terms):
            raise HoldoutError(f"There is no term '{self.chosen_term}'. See `holdout term list`.")
        return self.chosen_term or terms[-1]

    @property
    def term_folder(self) -> Path:
        """Where the term's seed, releases and gradebook are."""
        return self.state if self.term == FIRST_TERM else self.state / "terms" / self.term

    def seed(self) -> str:
        """Return the class's secret seed, which is made when it is first needed."""
        import secrets  # these two are slow to import, and most commands need no seed

        from filelock import FileLock

        path = self.term_folder / "seed"
        with FileLock(self.open_state() / "seed.lock"):
            if not path.exists():
                write_atomically(path, secrets.token_hex(16), private=True)
        return path.read_text(encoding="utf-8").strip()


@dataclass(frozen=True)
class Assignment:
    course: Course
    id: str

    @property
    def settings(self) -> AssignmentSettings:
        return self.course.settings.assignments[self.id]

    @property
    def libraries(self) -> tuple[str, ...]:
        """What the course and this assignment add to the default libraries."""
        return (*self.course.settings.libraries, *self.settings.libraries)

    @property
    def public(self) -> Path:
        return self.course.root / "assignments" / self.id

    @property
    def secret(self) -> Path:
        return self.course.root / "reference" / self.id

    @property
    def secrets(self) -> list[Path]:
        """The folders that a student's code must not be able to read."""
        return [self.secret, self.secret.parent, self.course.state]

    @property
    def release_folder(self) -> Path:
        return self.course.term_folder / "releases" / self.id

    @property
    def handout(self) -> Path:
        return self.public / "README.md"

    @property
    def address(self) -> str:
        """Where the handout is on the course's website, or nothing if there is none."""
        site = self.course.settings.website.rstrip("/")
        return site and f"{site}/assignments/{self.id}/README.html"

    def figures(self) -> dict[str, bytes]:
        """Return the handout's pictures, by the paths that it links them with."""
        paths = sorted((self.public / "figures").glob("[!.]*.*"))
        return {f"figures/{path.name}": path.read_bytes() for path in paths}

    @property
    def stub(self) -> Path:
        return self.public / f"{self.id}.py"

    @property
    def solution(self) -> Path:
        return self.secret / "solution.py"

    @property
    def alternatives(self) -> list[Path]:
        return sorted(self.secret.glob("alternative*.py"))

    @property
    def title(self) -> str:
        """The handout's first heading."""
        return read_text(self.handout).partition("\n")[0].lstrip("# ").strip()
