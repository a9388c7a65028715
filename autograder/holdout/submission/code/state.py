"""Whether a task's calls could leave something behind that a later call would see."""

import ast

from holdout.submission.code.dependencies import ParsedSubmission
from holdout.submission.code.statements import Statement

# Calls that give a value which cannot be changed in place.
_MAKES_A_CONSTANT = {"NormalDist", "exp", "float", "int", "log", "sqrt"}
# Ways to keep something outside a function that need no assignment.
_REACHES_OUT = {
    *("eval", "exec", "globals", "setattr", "open", "save", "to_csv", "to_pickle"),
    *("set_config", "set_option", "set_printoptions", "seterr", "setrecursionlimit"),
}


def may_keep_state(parsed: ParsedSubmission) -> bool:
    """Say False only if the tasks use nothing but imports, constants and plain functions."""
    used = parsed.used_by_tasks
    functions = {getattr(statement.node, "name", "") for statement in used}
    return not all(_is_stateless(statement, functions) for statement in used)


def _is_stateless(statement: Statement, functions: set[str]) -> bool:
    match statement.node:
        case None | ast.Import() | ast.ImportFrom() | ast.AnnAssign(value=None):
            return True
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            return _is_immutable(value)
        case ast.FunctionDef(args=arguments, decorator_list=[]):
            defaults = [*arguments.defaults, *filter(None, arguments.kw_defaults)]
            return all(map(_is_immutable, defaults)) and not _changes_a_global(statement, functions)
    return False


def _is_immutable(node: ast.AST) -> bool:
    """A name counts, since the statement that binds it is judged too."""
    match node:
        case ast.Constant() | ast.Name():
            return True
        case ast.Attribute(part) | ast.Subscript(part) | ast.UnaryOp(operand=part):
            return _is_immutable(part)
        case ast.BinOp(left, _, right):
            return _is_immutable(left) and _is_immutable(right)
        case ast.Tuple(parts):
            return all(map(_is_immutable, parts))
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), parts, []):
            return name in _MAKES_A_CONSTANT and all(map(_is_immutable, parts))
    return False


def _changes_a_global(function: Statement, functions: set[str]) -> bool:
    if function.binds_when_called or function.mentions & _REACHES_OUT:
        return True
    for node in function.nodes:
        if isinstance(node, ast.Attribute | ast.Subscript):
            owner = node.value
            while isinstance(owner, ast.Attribute | ast.Subscript):
                owner = owner.value
            name = getattr(owner, "id", "")
            is_changed = name in functions or not isinstance(node.ctx, ast.Load)
            if is_changed and name in function.reads:
                return True
    return False
