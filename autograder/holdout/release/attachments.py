"""The files that a handout or a lab refers to: pictures, documents, tables and helper modules.

Only what is referred to is handed out, so a solved copy left in the folder stays private.
"""

import ast
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import unquote, urlsplit

import jupytext
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from holdout.answer_key.sources import gather
from holdout.bundle_layout import HANDOUT
from holdout.course import Assignment, Course, handout
from holdout.course.documents import read_text
from holdout.course.edition import Edition
from holdout.course.required_files import parse
from holdout.errors import suggestion
from holdout.grading.wording import anchor
from holdout.release.formulas import DOLLARS
from holdout.release.inputs import is_file

_FOR_THE_ENGINE = {"checks.py", "hints.yml", "published.yml"}
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, **DOLLARS)
_HTML_LINK = re.compile(r"""<\w[^<>]*?\s(?:src|href)=["']([^"']+)""")


@dataclass(frozen=True)
class Link:
    page: str  # the file that holds it, from the assignment's folder
    written: str
    path: str  # of its target, from the assignment's folder
    heading: str


class Attachments:
    def __init__(self, edition: Edition) -> None:
        self.assignment = assignment = edition.assignment
        name = assignment.id
        # The bundle has its own file under each of these names.
        self._made = {"README.md", HANDOUT, "lab.py", "answers.md", f"{name}.py", f"{name}.ipynb"}
        self._present = set(_files_in(assignment)) - self._made - _FOR_THE_ENGINE
        self.names: set[str] = set()
        self.links: list[Link] = []
        self._follow_page("README.md", edition.handout)
        self._follow_code("lab.py")

    def files(self) -> dict[str, bytes]:
        """Return each attachment's content, by its path from the assignment's folder."""
        return {name: (self.assignment.public / name).read_bytes() for name in sorted(self.names)}

    def lab_modules(self) -> list[str]:
        return ["lab.py", *sorted(name for name in self.names if name.endswith(".py"))]

    def shared_code(self) -> dict[str, str]:
        """Return the files of assignments/common/ that the lab imports, by their path beside it."""
        folder = self.assignment.public
        lab = "\n".join(read_text(folder / name) for name in self.lab_modules())
        names = re.findall(r"^\s*(?:from|import) common\.(\w+)", lab, re.MULTILINE)
        for listed in re.findall(r"^\s*from common import ([\w, ]+)", lab, re.MULTILINE):
            names += re.findall(r"\w+", listed)
        return gather(folder.parent, *(f"common/{name}.py" for name in names))

    def left_out(self) -> list[str]:
        """Return the files that nothing refers to. Code may be for the checks, so is not listed."""
        unused = self._present - self.names
        return sorted(name for name in unused if not name.endswith(".py"))

    def dead_links(self) -> Iterator[str]:
        for link in self.links:
            if fix := self._fix_for(link):
                page = f"assignments/{self.assignment.id}/{link.page}"
                yield f"{page}: the link to {link.written} is dead. {fix}"

    def _fix_for(self, link: Link) -> str:
        folder, root = self.assignment.public, self.assignment.course.root
        move = f"Copy the file into assignments/{self.assignment.id}/, and link to it there."
        if link.path.startswith(("/", "..")):
            in_course = posixpath.normpath(f"assignments/{self.assignment.id}/{link.path}")
            if in_course.startswith("reference/"):
                return "Students never get what is under reference/. Remove the link."
            if not link.path.endswith(".md") or not _is_course_page(root, in_course):
                return f"Students get only this folder, and the website's pages. {move}"
        elif link.path == link.page == "README.md":
            headings = list(map(anchor, handout.headings(read_text(folder / link.page))))
            if link.heading and link.heading not in (*headings, "points"):
                return f"There is no such heading. {suggestion(link.heading, headings)}"
        elif link.path in _FOR_THE_ENGINE:
            return "That file is not handed out. Remove the link."
        elif link.path not in self._made and not self._named_by(link.path):
            near = [name for name in self._present if name.lower() == link.path.lower()]
            return f"Its name is written {near[0]}." if near else move
        return ""

    def _named_by(self, path: str) -> set[str]:
        """Return the file of this name, or all the files in the folder of this name."""
        return {name for name in self._present if f"{name}/".startswith(f"{path}/")}

    def _add(self, names: set[str]) -> None:
        for name in sorted(names):
            if name not in self.names:
                self.names.add(name)
                if name.endswith(".md"):
                    self._follow_page(name, read_text(self.assignment.public / name))
                elif name.endswith(".py"):
                    self._follow_code(name)

    def _follow_page(self, page: str, markdown: str) -> None:
        for link in links_in(page, markdown):
            self.links.append(link)
            self._add(self._named_by(link.path))
        self._add(self._present.intersection(re.findall(r"`([^`\n]+)`", markdown)))

    def _follow_code(self, name: str) -> None:
        path = self.assignment.public / name
        tree = parse(path)
        for module in _imported(tree, posixpath.dirname(name)):
            self._add(self._present & {f"{module}.py", f"{module}/__init__.py"})
        for text in _strings(tree):
            self._add({file for file in self._present if _may_name(text, file)})
        if name == "lab.py":
            for cell in jupytext.reads(read_text(path), "py:percent").cells:
                if cell.cell_type == "markdown":
                    self._follow_page(name, cell.source)


def links_in(page: str, markdown: str) -> Iterator[Link]:
    """Yield the links and pictures of a page, but for those on the web."""
    for block in _MARKDOWN.parse(markdown):
        for token in (block, *(block.children or ())):
            targets = [str(token.attrs[key]) for key in ("href", "src") if key in token.attrs]
            if token.type in ("html_block", "html_inline"):
                targets += _HTML_LINK.findall(token.content)
            for target in targets:
                address = urlsplit(target)
                if len(address.scheme) > 1 or address.netloc:  # one letter is a drive on Windows
                    continue
                path = posixpath.join(posixpath.dirname(page), unquote(address.path))
                path = posixpath.normpath(path) if address.path else page
                yield Link(page, unquote(target), path, unquote(address.fragment))


def with_outside_links(markdown: str, assignment: Assignment) -> str:
    """Point links to the course's other pages at its website or, with none, keep their text."""

    def replace(found: re.Match[str]) -> str:
        if not assignment.address:
            return found[1]
        page = posixpath.normpath(f"assignments/{assignment.id}/{found[2]}.html")
        return f"[{found[1]}]({assignment.course.settings.website.rstrip('/')}/{page}{found[3]})"

    return re.sub(r"\[([^\[\]]*)\]\((\.\./[^()#\s]*)\.md(#[^()\s]*|)\)", replace, markdown)


def _is_course_page(root: Path, path: str) -> bool:
    """A course with no guides of its own has those that came with the engine."""
    if path.startswith("docs/") and not (root / "docs").is_dir():
        root = Course.installed().root
    return not path.startswith("..") and is_file(root / path)


def _files_in(assignment: Assignment) -> Iterator[str]:
    secret = assignment.secret.parent.resolve()
    for path in assignment.public.rglob("*"):
        name = path.relative_to(assignment.public)
        hidden = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
        if path.is_file() and not hidden and not path.resolve().is_relative_to(secret):
            yield name.as_posix()


def _imported(tree: ast.Module, package: str) -> Iterator[str]:
    """Yield the path, with no suffix, of each module or package that the code may import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level = node.level if isinstance(node, ast.ImportFrom) else 0
            start = package.split("/") if package and level else []
            start = start[: len(start) + 1 - level]
            start += filter(None, (getattr(node, "module", None) or "").split("."))
            for alias in node.names:
                parts = [*start, *alias.name.split(".")]
                yield from ("/".join(parts[:end]) for end in range(1, len(parts) + 1))


def _strings(tree: ast.Module) -> Iterator[str]:
    """Yield each text in the code. A formatted one is a pattern, with * for each of its values."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.JoinedStr):
            parts = (part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
            yield "".join(map(str, parts))


def _may_name(text: str, file: str) -> bool:
    """Say whether a text in the code is a file's path, its name alone, or a pattern for either."""
    text = text.removeprefix("./")
    if not re.search(r"\.\w+$", text) or ("*" in text and file.endswith((".py", ".ipynb"))):
        return False
    names = (file, posixpath.basename(file))
    return text in names or ("*" in text and any(fnmatchcase(name, text) for name in names))
