"""What a confined worker runs for a quiz. It is sent there as text, as a submission is."""

import ast
import copy
import numbers
from typing import Any

import numpy as np
import pandas as pd

_MOST_STEPS = 5000  # far more than a question needs. It stops most endless loops at once.
_DENOMINATOR = 16 * 9 * 625 * 7 * 11  # a multiple of the denominator of every simple number
_ARRAYS = (np.ndarray, pd.Series, pd.DataFrame, pd.Index)


def quiz_call(
    source: str, task: str, args: list[Any], kwargs: dict[str, Any], by_hand: bool
) -> tuple[Any, int, list[float], list[Any]]:
    """Return the output, the steps taken, the numbers met, and the first value of `_blank_`."""
    working, tree = _Working(), ast.parse(source)
    if by_hand:
        tree = ast.fix_missing_locations(_Watch().visit(tree))
    names: dict[str, Any] = {"_step_": working.step, "_blank_": working.blank}
    exec(compile(tree, "excerpt", "exec"), names)
    output = names[task](*args, **kwargs)
    return output, working.steps, sorted(working.numbers), working.blanks


class _Working:
    """Counts the steps, and collects the numbers, that a person would have to write down."""

    def __init__(self) -> None:
        self.steps = 0
        self.numbers: set[float] = set()
        self.blanks: list[Any] = []

    def step(self, value: Any) -> Any:
        """Count a step for each number in `value`, and return it free of rounding error."""
        self.steps += max(1, value.size) if isinstance(value, _ARRAYS) else 1
        if self.steps > _MOST_STEPS:
            raise RuntimeError("too many steps")
        if isinstance(value, pd.Timedelta):
            self.numbers.add(value.days)
        if not isinstance(value, (*_ARRAYS, numbers.Real)):
            return value
        cells = np.asarray(value)
        if cells.dtype.kind == "O":
            cells = np.array([cell for cell in cells.flat if isinstance(cell, numbers.Real)])
        if cells.dtype.kind not in "iuf":
            return value
        finite = cells[np.isfinite(cells)].astype(float)
        self.numbers.update(finite.tolist())
        if np.asarray(value).dtype.kind == "f" and not np.array_equal(_exact(finite), finite):
            return _exact(value)
        return value

    def blank(self, value: Any) -> Any:
        self.blanks = self.blanks or [copy.deepcopy(value)]
        return value


def _exact(value: Any) -> Any:
    return np.round(value * _DENOMINATOR) / _DENOMINATOR


class _Watch(ast.NodeTransformer):
    """Passes the result of each operation through `_step_`."""

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.BinOp() | ast.Compare() | ast.Call():
                return _step(node)
            case ast.AugAssign(target):
                (result,) = ast.parse(ast.unparse(target)).body
                assert isinstance(result, ast.Expr)
                return [node, ast.Assign([target], _step(result.value))]
        return node


def _step(node: ast.expr) -> ast.Call:
    return ast.Call(ast.Name("_step_", ast.Load()), [node], [])
