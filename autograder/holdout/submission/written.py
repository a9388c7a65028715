"""Finding a student's written answers, or else telling the marker where to look for them."""

import base64
import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import unquote

from holdout.answer_key.key import AnswerKey
from holdout.files import digest
from holdout.submission.files import MB, RECORD, is_course_file
from holdout.submission.kinds import FileKind, image_type, kind_of
from holdout.submission.passages import Passage, is_script, passages, words
from holdout.submission.text import is_notebook

MAX_ANSWER_LENGTH = 50_000
MAX_IMAGE_BYTES = 3 * MB  # for one submission
PLACEHOLDER = "*Write your answer here.*"
PROMPT = "> **Question.** "
START_OF_ANSWERS = "# Written questions"
END_OF_ANSWERS = "## Hand in"
IMAGE_MARK = re.compile(r"\[image ([0-9a-f]{8})\]")  # the mark that replaces an image in an answer

_SHORTEST_NOTE = 8  # in words. Shorter text outside any answer is taken to be a title or a name
_POINTS = re.compile(r"\(\d+(?:\.\d+)?\s+points?\b[^()]{0,60}\)")
_NUMBER = r"(?:(?:written )?(?:question|answer(?: to| for)?|q) ?)?(?:(\d{1,2}|[a-h]) )?"
# Notebooks of version 0.2 open with a cell of our own words that carries no tag.
_OLD_GUIDANCE = re.compile(r"# .*\n\nRead \[the handout\]\(README.md\) first\.")
_IMAGE = re.compile(
    r"!\[[^\[\]\n]{0,500}\]\(<?([^()<>\"\n]+?)>?(?: \"[^\"\n]{0,200}\")?\)"
    r"|<img\b[^<>]{0,200}?\bsrc=[\"']([^\"'<>]+)[\"'][^<>]{0,200}>"
    r"|^\[[\w ]{1,30}\]: <?(data:image[^\s>]+)>?",
    re.MULTILINE,
)


@dataclass
class WrittenAnswers:
    answers: dict[str, str] = field(default_factory=dict)  # found under the question's name
    pointers: dict[str, str] = field(default_factory=dict)  # for each other question: where to look
    images: dict[str, str] = field(default_factory=dict)  # data URIs, by the id in their mark
    files: list[str] = field(default_factory=list)  # the files that hold more than `answers` shows
    missing_images: list[str] = field(default_factory=list)

    @property
    def for_marker(self) -> dict[str, str]:
        return self.answers | self.pointers


def find_written(files: dict[str, bytes], key: AnswerKey, answer_file: str = "") -> WrittenAnswers:
    """Gather the written answers. Where two files differ on one, the marker sees both."""
    written = WrittenAnswers()
    if not key.written:
        return written
    images = _Images(files, written)
    found: dict[str, dict[str, str]] = defaultdict(dict)  # by question: the file of each text
    unassigned: dict[str, str] = {}  # by file: its readable text that is under no question
    for name in sorted(files, key=lambda name: (name != answer_file, name)):
        is_handout = name.lower().endswith("readme.md")
        if name.endswith(RECORD) or (is_course_file(name) and not is_handout):
            continue
        if (parts := passages(name, files[name], [*key.written, *key.skipped_questions])) is None:
            unassigned[name] = ""
            continue
        is_prose = is_notebook(name, files[name]) or not is_script(name)
        headings = _Headings(key, parts, by_number=is_prose and not is_handout)
        answers, rest = _by_question(parts, headings, key, is_handout)
        for question, texts in answers.items():
            if question in key.written and (answer := _limited(images.marked(texts, name), name)):
                found[question].setdefault(answer, name)
        if is_prose and not is_handout and _is_long_enough(rest):
            unassigned[name] = _limited(images.marked(rest, name), name)
        elif kind_of(files[name]) is FileKind.WORD:  # its formulas and tables lose their layout
            written.files.append(name)
    for question, sources in found.items():
        written.answers[question] = "\n\n".join(
            text if len(sources) == 1 else f"[{name}]\n{text}" for text, name in sources.items()
        )
    for name in [name for name in unassigned if name not in images.used]:
        if image_type(files[name]):  # it may be a photograph of a written page
            unassigned[name] = images.mark(files[name], name)
        written.files.append(name)
    if places := {name: text for name, text in unassigned.items() if name in written.files}:
        pointer = _pointer(places, files)
        written.pointers = {
            question: pointer for question in key.written if question not in written.answers
        }
    shown = set(IMAGE_MARK.findall("".join(written.for_marker.values())))
    written.images = {name: uri for name, uri in written.images.items() if name in shown}
    return written


def _pointer(places: dict[str, str], files: dict[str, bytes]) -> str:
    """Return the text that tells the marker where to look.

    A file that cannot be shown is named with its hash, so that a mark applies to one version.
    """
    names = [
        name if text else f"{name} (version {digest(files[name])[:6]})"
        for name, text in places.items()
    ]
    shown = [f"[{name}]\n{text}" for name, text in places.items() if text]
    head = f"[No answer was found under this question's name. Look in {', '.join(names)}.]"
    return _limited("\n\n".join([head, *shown]), "those files")


def _limited(text: str, place: str) -> str:
    if len(text) <= MAX_ANSWER_LENGTH:
        return text
    return f"{text[:MAX_ANSWER_LENGTH]}\n[Cut short here. The rest is in {place}.]"


def _is_long_enough(parts: list[Passage]) -> bool:
    lines = [line for part in parts for line in part.text.split("\n") if not line.startswith("#")]
    return len(text := " ".join(lines)) > 500 or len(text.split()) >= _SHORTEST_NOTE


def _by_question(
    parts: list[Passage], headings: "_Headings", key: AnswerKey, is_handout: bool
) -> tuple[dict[str, list[Passage]], list[Passage]]:
    """Return the text under each question, without its prompt, and the text under no question."""
    under: dict[str, list[Passage]] = defaultdict(list)
    question = ""
    for part in parts:
        if not part.text:
            question = ""
        elif part.is_code:
            is_task = any(f"\ndef {task.name}(" in part.text for task in key.tasks)
            if question and not is_task:
                under[question].append(part)
        elif not _OLD_GUIDANCE.match(part.text):
            lines: dict[str, list[str]] = defaultdict(list)
            for line in part.text.splitlines():
                if line.strip() == END_OF_ANSWERS or (is_handout and line.startswith("## ")):
                    question = ""
                elif heading := headings.match(line):
                    question, line = heading
                    lines[question] += [line] if line else []
                else:
                    lines[question].append(line)
            for name, own in lines.items():
                under[name].append(Passage("\n".join(own), attachments=part.attachments))
    rest = under.pop("", [])
    for name, texts in under.items():
        for part in texts:
            part.text = _without_prompt(part.text, key.prompts.get(name, ""), is_handout)
    return under, rest


class _Headings:
    """Recognises a line that opens an answer: `### 1. Four tests (6 points)`, `**Q2:** Since…`."""

    def __init__(self, key: AnswerKey, parts: list[Passage], *, by_number: bool) -> None:
        # An earlier bundle may have asked a skipped question, whose name still ends an answer.
        self.questions = [*key.written, *key.skipped_questions]
        self.numbered, self.by_number = list(key.written), by_number
        self.by_words = {words(question): question for question in self.questions}
        lines = [line for part in parts if not part.is_code for line in part.text.splitlines()]
        # Above the title of the written questions, a heading that resembles a question's name is a
        # coincidence.
        titles = [at for at, line in enumerate(lines) if self._is_title(line)]
        self.above_title = bool(titles)
        self._lines = lines[titles[0] if titles else 0 :]

    @cached_property
    def _given_by_name(self) -> set[str]:
        return {opened[0] for opened in map(self._named, self._lines) if opened}

    def match(self, line: str) -> tuple[str, str] | None:
        """Return the question that a line opens, and what follows its name on that line."""
        if self.above_title:
            self.above_title = not self._is_title(line)
            name = line.removeprefix("### ").strip()
            return (name, "") if line.startswith("### ") and name in self.questions else None
        return self._named(line) or (self._numbered(line) if self.by_number else None)

    @staticmethod
    def _is_title(line: str) -> bool:
        return line.startswith("#") and words(line[:50]) == words(START_OF_ANSWERS)

    def _named(self, line: str) -> tuple[str, str] | None:
        line = line.strip()
        ends = [found.end() for found in re.finditer(r"[:.]\**\s|\*\*\s|\s[-–—]\s", line[:120])]
        if line.startswith("#"):
            # `## Four tests of a rule` is a title of the student's, unless it starts as ours does.
            as_issued = line.startswith(tuple(f"### {question} " for question in self.questions))
            spaces = re.finditer(r"\s" if as_issued else r"\s(?![a-z])", line[:120])
            ends += [space.end() for space in spaces]
        for end in [*([len(line)] if len(line) < 200 else []), *sorted(ends, reverse=True)]:
            label = re.fullmatch(f"{_NUMBER}(.*)", plain := words(_POINTS.sub("", line[:end])))
            name = self.by_words.get(plain) or self.by_words.get(label[2] if label else "")
            # A wrapped sentence may end on a line that holds this one word, and a full stop.
            wrapped = line[:1].islower() and re.match(r"[\w ]+[.,;)?!]", line[:end])
            if name and not wrapped and not line.startswith(("- ", "* ", "|")):
                return name, line[end:].strip()
        return None

    def _numbered(self, line: str) -> tuple[str, str] | None:
        """Match a heading such as `Q2`, but only for a question that no line gives by name."""
        label = (
            r"(?:[#*_ ]*(?:Question|Answer|Q) ?|#+ )(\d{1,2})(?:[*_]*[.:)][*_]*\s(.*)|[*_.:) ]*)"
        )
        found = re.fullmatch(label, line.strip(), re.IGNORECASE)
        if found and 0 < int(found[1]) <= len(self.numbered):
            name = self.numbered[int(found[1]) - 1]
            return None if name in self._given_by_name else (name, found[2] or "")
        return None


def _without_prompt(text: str, prompt: str, is_handout: bool) -> str:
    if is_handout:  # a handout's prompt does not start with PROMPT, and has several lines
        after = _POINTS.split(text, maxsplit=1)[1:]
        return after[0] if after and words(after[0]) not in words(prompt) else ""
    lines = []
    for line in text.replace(PLACEHOLDER, "").split("\n"):
        if not line.startswith(PROMPT):
            lines.append(line.replace(PLACEHOLDER.strip("*"), ""))
        elif added := _added_to(line.removeprefix(PROMPT), prompt).strip():
            lines.append(added)
    return "\n".join(lines)


def _added_to(line: str, prompt: str) -> str:
    """Return what a student typed on a prompt's line, which may be from an earlier release."""
    if prompt and line.startswith(prompt):
        return line.removeprefix(prompt)
    points = _POINTS.search(line)
    asked = line[: points.end()] if points else line
    if prompt and len(asked) > len(prompt) + 20:  # the student typed inside the prompt
        return line
    return line.removeprefix(asked)


class _Images:
    """Puts a short mark in place of each image, and keeps the image for the marker's page."""

    def __init__(self, files: dict[str, bytes], written: WrittenAnswers) -> None:
        self.files, self.written = files, written
        self.used: set[str] = set()
        self.room = MAX_IMAGE_BYTES

    def marked(self, parts: list[Passage], file: str) -> str:
        return "\n\n".join(self._marked(part, file) for part in parts).strip()

    def _marked(self, part: Passage, file: str) -> str:
        def replace(found: re.Match[str]) -> str:
            source = (found[1] or found[2] or found[3]).strip()
            if source.startswith(("http://", "https://")):
                return found[0]
            if source.startswith("attachment:"):
                name = source.removeprefix("attachment:")
                data = part.attachments.get(name) or part.attachments.get(unquote(name), "")
                return self.mark(_decoded(data), file)
            if source.startswith("data:"):
                return self.mark(_decoded(source.partition(",")[2]), file)
            if path := self._find(unquote(source).replace("\\", "/"), file):
                self.used.add(path)
                return self.mark(self.files[path], path)
            self.written.missing_images.append(source[:200])
            return f"[An image that was not handed in: {source[:200]}]"

        return _IMAGE.sub(replace, part.text)

    def _find(self, source: str, file: str) -> str:
        """An LMS flattens folders, so an image that is not at its path is looked for by name."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file), source))
        name = posixpath.basename(source).lower()
        alike = (other for other in self.files if posixpath.basename(other).lower() == name)
        return path if path in self.files else next(alike, "")

    def mark(self, content: bytes, file: str) -> str:
        name, media = digest(content)[:8], image_type(content)
        if name not in self.written.images:
            if not media or len(content) > self.room:
                return f"[An image that cannot be shown here (version {name}). Look in {file}.]"
            self.room -= len(content)
            self.written.images[name] = f"data:{media};base64,{base64.b64encode(content).decode()}"
        return f"[image {name}]"


def _decoded(data: str) -> bytes:
    try:
        return base64.b64decode(data)
    except ValueError:
        return b""
