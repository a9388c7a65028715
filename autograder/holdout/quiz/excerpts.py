"""The part of a submission that one task needs. A paper prints it, and its key comes from it."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from holdout.submission.choose import Submission
from holdout.submission.code.dependencies import ParsedSubmission
from holdout.submission.code.statements import IMPORTS, UNPARSED

_NOT_PRINTED = re.compile(r"(import (numpy as np|pandas as pd|\w+))?")


@dataclass(frozen=True)
class Excerpt:
    task: str
    source: str  # a whole program, with one simple statement or header on each line

    @cached_property
    def lines(self) -> list[str]:
        """The lines to print: all except empty lines and the usual imports."""
        return [line for line in self.source.split("\n") if not _NOT_PRINTED.fullmatch(line)]

    @cached_property
    def names(self) -> set[str]:
        """The functions and modules that it may take from a library."""
        names: set[str] = set()
        for node in ast.walk(ast.parse(self.source)):
            match node:
                case ast.Call(ast.Attribute(attr=name)) | ast.Attribute(ast.Attribute(attr=name)):
                    names.add(name)
                case ast.alias(name=path) | ast.ImportFrom(module=str(path)):
                    names.update(path.split("."))
        return names

    @cached_property
    def imports(self) -> dict[str, str]:
        """The package that each imported name comes from."""
        packages = {}
        for node in ast.walk(ast.parse(self.source)):
            for alias in node.names if isinstance(node, IMPORTS) else ():
                module = getattr(node, "module", None) or alias.name
                packages[alias.asname or alias.name] = module.partition(".")[0]
        return packages

    @property
    def from_scipy(self) -> set[str]:
        return {name for name, package in self.imports.items() if package == "scipy"}


def excerpts(submission: Submission, tasks: list[str]) -> dict[str, Excerpt]:
    """Return an excerpt for each task that has been begun, and whose code parses."""
    parsed, found = ParsedSubmission(submission.cells, submission.helpers, tasks), {}
    for task in tasks:
        try:
            if source := _source(parsed, task):
                found[task] = Excerpt(task, source)
        except UNPARSED:
            continue
    return found


def _source(parsed: ParsedSubmission, task: str) -> str:
    needed = parsed.dependencies(task)
    written = [part for part in chain(*needed.helpers.values(), needed.own) if not part.is_stub]
    nodes = [statement.node for statement in written if statement.node]
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    if task not in defined or len(nodes) < len(written):
        return ""
    nodes.sort(key=lambda node: not isinstance(node, IMPORTS))
    # Tasks share nodes, and `_Tidy` changes them, so it gets a fresh tree.
    tree = _Tidy(set(needed.helpers)).visit(ast.parse("\n".join(map(ast.unparse, nodes))))
    return "\n".join(dict.fromkeys(map(ast.unparse, tree.body)))


class _Tidy(ast.NodeTransformer):
    """Drops docstrings, types and prints, and joins the student's modules into one program."""

    def __init__(self, helpers: set[str]) -> None:
        self.helpers = helpers

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == []:
            vars(node).update(body=[ast.Pass()])
        if isinstance(node, ast.Try) and not (node.handlers or node.finalbody):
            node.finalbody = [ast.Pass()]
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        return self.visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        match node.value:
            case ast.Constant() | ast.Call(ast.Name("print" | "display")):
                return None
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> ast.AST | None:
        if (module := node.names[0]).name not in self.helpers:
            return node
        self.helpers.add(module.asname or module.name)
        return None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module in self.helpers else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self.helpers:
            return ast.Name(node.attr, node.ctx)
        return self.generic_visit(node)
