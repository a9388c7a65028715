"""Bringing what is new in a stub into a file that a student has worked in."""

import ast
from collections.abc import Iterator

from holdout.answer_key.key import AnswerKey
from holdout.submission.code.program import Program
from holdout.submission.code.statements import IMPORTS
from holdout.submission.text import Cell, prose_text, script_text


class Revision:
    def __init__(self, old_stub: str, key: AnswerKey) -> None:
        self.key = key
        self.old, self.new = Program([Cell("", old_stub)]), Program([Cell("", key.stub)])

    def changed_headers(self) -> Iterator[tuple[str, str]]:
        for name in self.new.functions.keys() & self.old.functions.keys():
            was, now = (_function(program, name).args for program in (self.old, self.new))
            if ast.dump(was) != ast.dump(now):
                yield name, f"def {name}({ast.unparse(now)})"

    def additions(self, cells: list[Cell]) -> list[str]:
        """Return the imports, constants and tasks that are new, and that the cells do not have."""
        statements = [*self.old.statements, *Program(cells).statements]
        known = {name for statement in statements for name in statement.binds}
        return [
            ast.unparse(statement.node)
            if isinstance(statement.node, IMPORTS)
            else ast.get_source_segment(self.key.stub, statement.node) or ""
            for statement in self.new.statements
            if statement.node and statement.binds - known
        ]

    def refreshed(self, code: str) -> str:
        """Replace each untouched task whole, and the docstring of each that is begun."""
        lines, stub = code.split("\n"), self.key.stub.split("\n")
        mine = Program([Cell("", code)])
        shared = mine.functions.keys() & self.new.functions.keys()
        # From the end, so that the lines above keep their numbers.
        for name in sorted(shared, key=lambda function: -mine.functions[function].line):
            old, new = _function(mine, name), _function(self.new, name)
            was, now = (old, new) if mine.functions[name].is_stub else (old.body[0], new.body[0])
            noted = was is old and any("#" in line for line in lines[old.lineno : old.end_lineno])
            if not noted and ast.get_docstring(old) and was.col_offset == now.col_offset:
                lines[was.lineno - 1 : was.end_lineno] = stub[now.lineno - 1 : now.end_lineno]
        return "\n".join(lines)

    def is_new_question(self, block: str, text: str) -> bool:
        """Say whether `block` is a written question that `text` does not have."""
        return any(
            block.startswith(f"### {question}\n") and question not in text
            for question in self.key.written
        )


def _function(program: Program, name: str) -> ast.FunctionDef:
    node = program.functions[name].node
    assert isinstance(node, ast.FunctionDef)
    return node


def merged_script(mine: bytes, new: bytes, revision: Revision) -> bytes:
    code = revision.refreshed(script_text(mine))
    return ("\n\n\n".join([code.rstrip(), *revision.additions([Cell("", code)])]) + "\n").encode()


def merged_answers(mine: bytes, new: bytes, revision: Revision) -> bytes:
    text = prose_text(mine)
    blocks = [f"### {block}" for block in new.decode().split("\n### ")[1:]]
    return "\n".join(
        [text, *(block for block in blocks if revision.is_new_question(block, text))]
    ).encode()
