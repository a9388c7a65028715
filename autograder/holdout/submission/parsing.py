"""Cutting code into top-level statements that stand alone, so that a syntax error spoils one."""

import ast
import re
import warnings
from collections.abc import Iterator

from holdout.submission.statements import (
    IMPORTS,
    UNPARSED,
    Statement,
    only_as_script,
    syntax_message,
)
from holdout.submission.text import Cell

_MAX_PIECES = 60  # lines at the margin inside one statement, such as a long string's
_PYTHON_CELLS = ("time", "capture", "prun")
# What IPython's own syntax comes to, for our purpose.
_MAGICS = {
    r"^(\s*(?:\w[\w, ]*=\s*)?)%time +": r"\1",
    r"^(\s*)(\w[\w, ]*=\s*)?(%{1,2}[a-z]\w*(?![\w(\[.)])|![^=]).*": r"\1pass",
    r"^(\s*)(\?\w.*|[\w.]+\?{1,2}\s*)$": r"\1pass",
}


def statements_of(cell: Cell) -> Iterator[Statement]:
    lines = cell.code.split("\n")
    whole = _parse(cell.code)
    if isinstance(whole, Exception):
        if re.match(rf"\s*%%(?!{'|'.join(_PYTHON_CELLS)})", cell.code):  # another language
            return
        if cell.code.startswith(">>> "):  # pasted from a prompt, which IPython takes off
            lines = [re.sub(r"^(>>>|\.\.\.)( |$)", "", line) for line in lines]
        lines = [_without_magic(line) for line in lines]
        whole = _parse("\n".join(lines))
    if isinstance(whole, Exception):
        yield from _recovered(cell.name, lines)
    else:
        yield from _split(cell.name, whole, lines)


def _parse(code: str) -> ast.Module | Exception:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except UNPARSED as error:
        return error


def _without_magic(line: str) -> str:
    for magic, python in _MAGICS.items():
        line = re.sub(magic, python, line)
    return line


def _split(cell: str, module: ast.Module, lines: list[str]) -> Iterator[Statement]:
    for node in module.body:
        if only_as_script(node):
            for statement in _split(cell, ast.Module(_imports_under(node), []), lines):
                statement.spare = True
                yield statement
        if (body := _wrapped_cell(node)) is not None:
            for statement in statements_of(Cell(cell, body)):
                for inner in statement.nodes:  # all of it stands on this one line
                    vars(inner).update(lineno=node.lineno, col_offset=0)
                    vars(inner).update(end_lineno=node.lineno, end_col_offset=0)
                statement.line = node.lineno
                yield statement
            continue
        for part in _one_name_each(node, package=cell.split("/")[:-1]):
            first_line = lines[min(node.lineno, len(lines)) - 1].strip()
            yield Statement(cell, node.lineno, ast.copy_location(part, node), first_line)


def _imports_under(guard: ast.stmt) -> list[ast.stmt]:
    imports = (it for it in ast.iter_child_nodes(guard) if isinstance(it, IMPORTS))
    return [it for it in imports if it.names[0].name != "*"]


def _wrapped_cell(node: ast.stmt) -> str | None:
    """Return the code of a `%%time` cell, as a notebook that is saved as a script holds it."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(magic), _, ast.Constant(str(body))],
            )
        ) if magic in _PYTHON_CELLS:
            return body
    return None


def _one_name_each(node: ast.stmt, package: list[str]) -> list[ast.stmt]:
    """Split an import, and make it absolute. The answer file is in no `package`."""
    if isinstance(node, ast.ImportFrom):
        base = package[: max(0, len(package) + 1 - node.level)] if node.level else []
        if module := ".".join(filter(None, [*base, node.module])):
            return [ast.ImportFrom(module, [alias], 0) for alias in node.names]
    return [ast.Import([alias]) for alias in node.names] if isinstance(node, IMPORTS) else [node]


def _recovered(cell: str, lines: list[str]) -> Iterator[Statement]:
    """Cut at the lines that start at the margin, and join as few pieces as will parse."""
    margin = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
    cuts = [0, *(n for n, line in enumerate(lines) if n and margin.match(line)), len(lines)]
    piece = 0
    while piece < len(cuts) - 1:
        start = cuts[piece]
        pieces, parsed = _shortest_statement(lines, cuts[piece : piece + _MAX_PIECES])
        if isinstance(parsed, ast.Module):
            yield from _split(cell, ast.increment_lineno(parsed, start), lines)
        elif stray := _stray_line(lines[start : cuts[piece + 1]], parsed):
            cuts.insert(piece + 1, start + stray)
            continue
        else:
            message = syntax_message(cell, parsed, start, start + 1)
            code = (line.strip() for line in lines[start : cuts[piece + 1]])
            first_line = next((line for line in code if line[:1] not in "#"), "")
            yield Statement(cell, start + 1, None, first_line, message)
        piece += pieces


def _stray_line(lines: list[str], error: Exception) -> int | None:
    """Return where the error is, if it is in something else that follows a whole statement."""
    at = (getattr(error, "lineno", None) or 1) - 1
    head = _parse("\n".join(lines[:at])) if 0 < at < len(lines) else None
    if not isinstance(head, ast.Module) or not head.body:
        return None
    stray = lines[at].lstrip()
    match head.body[-1]:
        case ast.FunctionDef(body=[*_, last]):
            outside = len(lines[at]) - len(stray) < last.col_offset
            apart = outside and (stray.startswith(("def ", "@")) or isinstance(last, ast.Return))
        case ast.Import() | ast.ImportFrom():
            apart = True
        case last:
            apart = stray.startswith(("def ", "print(")) and not hasattr(last, "body")
    return at if apart else None


def _shortest_statement(lines: list[str], cuts: list[int]) -> tuple[int, ast.Module | Exception]:
    """Return how many pieces the first statement takes and its tree, or else 1 and its error."""
    errors = []
    for pieces, end in enumerate(cuts[1:], start=1):
        if isinstance(parsed := _parse("\n".join(lines[cuts[0] : end])), ast.Module):
            return pieces, parsed
        errors.append(parsed)
        # An unclosed string or bracket must not swallow the next function.
        starts_function = end < len(lines) and lines[end].startswith("def ")
        decorated = lines[cuts[pieces - 1]].startswith("@")
        if starts_function and not (decorated or _is_quoted_draft(lines, cuts[0], end)):
            break
    return 1, errors[0]


def _is_quoted_draft(lines: list[str], start: int, function: int) -> bool:
    """Say whether a string opens at `start`, and holds a function that is written elsewhere too."""
    if 1 not in (lines[start].count('"""'), lines[start].count("'''")):
        return False
    heading = lines[function].partition("(")[0] + "("
    return sum(line.startswith(heading) for line in lines) > 1
