"""Parsing as the release's Python does, so that a newer Python gives the grader's verdict."""

import ast
import io
import sys
import threading
import tokenize

GRADER_HAS_PYTHON = "The grader has Python"  # in the error for syntax that is too new
_THIS_PYTHON = sys.version_info[:2]
_FREE_F_STRINGS = (3, 12)  # PEP 701: the only new syntax that `feature_version` does not refuse
_python = _THIS_PYTHON
_parsing = threading.Lock()  # Python 3.11 can raise SystemError if two threads parse at once


def limit_to(python: tuple[int, int]) -> None:
    """From now on, refuse the syntax that came after this version of Python."""
    global _python
    _python = min(python, _THIS_PYTHON)


def parse(code: str) -> ast.Module:
    with _parsing:
        tree = ast.parse(code)
    if _python < _THIS_PYTHON:
        try:
            with _parsing:
                ast.parse(code, feature_version=_python)
            if _python < _FREE_F_STRINGS:
                _check_f_strings(code)
        except SyntaxError as error:
            error.msg = f"{error.msg}. {GRADER_HAS_PYTHON} {_python[0]}.{_python[1]}."
            raise
    return tree


def _check_f_strings(code: str) -> None:
    quotes: list[str] = []  # of the f-strings that are open, outermost first
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind = tokenize.tok_name[token.type]
        is_text = kind in ("FSTRING_MIDDLE", "FSTRING_END")
        # The f-strings whose braces hold this token.
        for quote in quotes[:-1] if is_text else quotes:
            if banned := _banned_in_braces(token, quote):
                raise SyntaxError(
                    f"An f-string's braces may hold {banned} only in Python 3.12 and later",
                    ("", token.start[0], token.start[1] + 1, token.line),
                )
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def _banned_in_braces(token: tokenize.TokenInfo, quote: str) -> str:
    if token.type == tokenize.COMMENT:
        return "a comment"
    if quote in token.string:
        return f"its own kind of quote ({quote})"
    if "\\" in token.string:
        return "a backslash"
    if "\n" in token.string and len(quote) == 1:
        return "a line break"
    return ""
