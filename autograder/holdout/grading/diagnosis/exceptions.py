"""What the errors that learners meet most often mean, in plain words."""

import re
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.descriptions import listed
from holdout.grading.diagnosis.cases import TABLES, Finding
from holdout.submission.code.grammar import GRADER_HAS_PYTHON

_BY_POSITION = "Use `.iloc[i]` for the row at a position, or work on `.to_numpy()`."
# What pandas and numpy have removed: a pattern for the error's last line, and a hint.
_REMOVED = {
    r"(fillna|replace)\(\) got an unexpected keyword argument 'method'": (
        "pandas 3 has no `method=` in `fillna` or `replace`. Use `.ffill()` or `.bfill()`."
    ),
    r"'(DataFrame|Series)' object has no attribute 'append'": (
        "pandas has no `append` any more. Gather the pieces in a list, and call `pd.concat` once."
    ),
    r"'(DataFrame|Series)' object has no attribute 'iteritems'": "`iteritems` is now `items`.",
    r"'DataFrame' object has no attribute 'applymap'": "`applymap` is now `map`.",
    r"'(DataFrame|Series)' object has no attribute '(ix|as_matrix|get_value|set_value)'": (
        "pandas has dropped that. Use `.loc` for labels, `.iloc` for positions, and `.to_numpy()`."
    ),
    r"module 'pandas' has no attribute '(rolling_|ewm|expanding_|stats)": (
        "Windows are methods now, as in `series.rolling(5).mean()` and `series.ewm(span=5).std()`."
    ),
    r"Invalid frequency: \d*[MQYAHTS]\b|'[MQY]' is no longer supported": (
        "pandas 3 spells frequencies 'YE', 'QE', 'ME', 'h', 'min' and 's'."
    ),
    r"module 'numpy' has no attribute '(float|int|object|float_)'|`np\.float_` was removed": (
        "Use Python's own `float`, `int` and `object`."
    ),
    r"`np\.\w+` was removed|'numpy' has no attribute '(NaN|NAN|Inf|product|trapz|in1d|math)'": (
        "numpy 2 has `np.nan`, `np.inf`, `np.prod`, `np.trapezoid` and `np.isin`, and no "
        "other spelling. `math` is a module of its own."
    ),
}
# Each entry is a pattern for the error's last line, a name and a hint. The first match is given.
_MEANINGS = [
    *((pattern, "removed from the library", hint) for pattern, hint in _REMOVED.items()),
    (
        r"NameError: name 'xrange'|'dict' object has no attribute '(iteritems|has_key)'",
        "Python 2",
        "That is Python 2. Use `range`, `.items()` and `in`.",
    ),
    (
        r"read-only",
        "read-only array",
        "In pandas 3, `.values` and `.to_numpy()` give an array that cannot be changed. Take a "
        "`.copy()` of it first.",
    ),
    (
        r"Invalid value .* for dtype|Cannot cast ufunc .* output from dtype",
        "value of another type",
        "You store a value in an array or a column whose type cannot hold it, such as a fraction "
        "or NaN among integers. Create it with the right type: `0.0` and not `0`, or "
        "`.astype(float)`.",
    ),
    (
        r"cannot convert float (NaN|infinity) to integer|Cannot convert non-finite values",
        "NaN as an integer",
        "An integer cannot be NaN or infinite. Fill or drop those values before you convert.",
    ),
    (
        r"truth value of an? .* is ambiguous",
        "many values in one condition",
        "`if`, `and`, `or`, `not`, `max` and `a < x < b` need single values, and you give them "
        "many. Use `&`, `|` and `~` with brackets round each comparison, `np.where` or "
        "`np.maximum`; or `len(x) == 0` to test for no values.",
    ),
    (
        r"ufunc '(bitwise_(and|or)|invert)' not supported|Cannot perform 'r?(and|or)_'"
        r"|unsupported operand type\(s\) for [&|]:|bad operand type for unary ~",
        "& or | on numbers",
        "`&`, `|` and `~` need True and False. Put brackets round each comparison, as in "
        "`(a > 0) & (b > 0)`, and remember that `shift` puts NaN among them.",
    ),
    (
        r"only (length-1|size-1|0-dimensional) arrays can be converted|cannot convert the series to"
        r"|must be (a )?real number, not (Series|DataFrame)"
        r"|(float|int)\(\) argument must be .* not '(Series|DataFrame)'",
        "many values where one is needed",
        "`float`, `int` and the functions of `math` take one number. For an array or a series, use "
        "numpy's, such as `np.log`, or `.astype`.",
    ),
    (
        r"object cannot be interpreted as an integer|slice indices must be integers"
        r"|only integers, slices|indices must be integers or slices, not .*float"
        r"|arrays used as indices must be of integer|Cannot index by location index with a non-int",
        "position is not an integer",
        "A position, a count or a code must be an integer. `/`, `np.ceil`, `np.floor`, "
        "`rolling().apply` and `np.array([])` give floats: use `//`, `int(...)` or `dtype=int`.",
    ),
    (
        r"only integer scalar arrays can be converted|list indices must be integers or slices, not"
        r"|can't multiply sequence by|can only concatenate list"
        r"|(unsupported operand|not supported between).*'list'"
        r"|'list' object has no attribute '(mean|std|sum|shape|max|min|astype|T|size|cumsum)'",
        "list used as an array",
        "A list does no arithmetic, and takes no array of positions. Make it an array first, with "
        "`np.array`.",
    ),
    (
        r"indexer is out-of-bounds|indexers are out-of-bounds|list (assignment )?index out of range"
        r"|index -?\d+ is out of bounds",
        "position past the end",
        "You ask for a position that does not exist. Of n rows the last is n - 1, and an empty "
        "array has none. Check where the loop stops, and what happens near the end of the data.",
    ),
    (
        r"zero-size array|(arg(ument)? is|of) an? empty sequence|iterable argument is empty"
        r"|need at least one array|No objects to concatenate|Found array with 0 sample",
        "no values",
        "You take a maximum of, join or fit no values at all. Either a selection is wrong, or "
        "the docstring says what to do when there are none.",
    ),
    (
        r"could not be broadcast|could not broadcast|Length of values .* does not match"
        r"|must (all )?be (of the )?same length|boolean index did not match|Shape of passed values"
        r"|inconsistent numbers of samples|Length mismatch|Lengths must match|Item wrong length"
        r"|Boolean index has wrong length|is (longer|shorter) than argument",
        "lengths differ",
        "You combine things of different sizes. `np.diff`, `dropna` and slices shorten one of "
        "them. Across a table, numpy matches the last axis: `x[:, None]` makes a column.",
    ),
    (
        r"mismatch in its core dimension|shapes .* not aligned|matrices are not aligned",
        "matrices do not fit",
        "The two sides of a matrix product do not fit. Print both shapes, and look for a missing "
        "transpose. `np.cov` takes rows as variables unless `rowvar=False`.",
    ),
    (
        r"identically-labeled|Unalignable boolean Series|Operands are not aligned",
        "indexes differ",
        "You compare or select with two pandas objects whose indexes differ. Bring them to the "
        "same labels first, with `reindex`, `align` or `.loc`.",
    ),
    (
        r"Expected (a )?2(D|-dimensional) (array|container)|too many indices for array"
        r"|axis \d is out of bounds|No axis named",
        "number of dimensions",
        "An array has fewer dimensions than this step needs. Print its shape. `x[:, None]` makes "
        "one column of a flat array.",
    ),
    (
        r"Data must be 1-dimensional|must each be 1-dimensional|an array element with a seq",
        "number of dimensions",
        "You put several values, or a table, where one value or one column fits. Print the shapes.",
    ),
    (
        r"ZeroDivisionError",
        "division by zero",
        "A divisor is 0 on this input. See what the docstring asks for in that case.",
    ),
    (
        r"math domain error|expected a (positive|nonnegative) input",
        "logarithm or root out of range",
        "You take the logarithm of 0, or the logarithm or root of a negative number.",
    ),
    (
        r"Input \w* ?contains (NaN|infinity)|must not contain infs or NaNs|SVD did not converge",
        "missing values in a fit",
        "The data that you fit holds NaN or infinity. `shift`, `diff` and `rolling` leave NaN in "
        "the first rows: leave those rows out.",
    ),
    (
        r"NotFittedError",
        "model not fitted",
        "You predict with a model that was never fitted. `clone` gives an unfitted copy: fit and "
        "predict with the same one.",
    ),
    (
        r"Singular matrix",
        "singular matrix",
        "You invert a matrix that has no inverse. Check how you build it, and what the docstring "
        "says of that case.",
    ),
    (
        r"NameError: name '(np|pd|math|stats|norm|scipy|itertools|combinations|clone)' is not",
        "import missing",
        "That name comes from a library. Import it at the top of your file.",
    ),
    (
        r"NameError: name",
        "unknown name",
        "Nothing in your file defines that name. Check its spelling and the names of the "
        "arguments, and import it if it comes from a library.",
    ),
    (
        r"UnboundLocalError",
        "variable not set",
        "You read a variable that has no value yet. Set it before the loop or the `if`.",
    ),
    (
        r"'NoneType'",
        "None used as a value",
        "Something that you use is None. A function with no `return` gives None, and so do "
        "`list.sort`, `list.append` and methods called with `inplace=True`.",
    ),
    (
        r"(?<!argument )'(method|function|builtin_function_or_method)'",
        "call without brackets",
        "You use a function where its result is meant: write `x.mean()`, and not `x.mean`.",
    ),
    (
        r"object is not callable",
        "value used as a function",
        "You call something that is not a function. `shape`, `size` and `values` take no brackets, "
        "and a variable or an argument may hide a function of the same name.",
    ),
    (
        r"values to unpack|cannot unpack non-iterable",
        "unpacking",
        "The names to the left of `=`, or after `for`, are not as many as the values. A loop over "
        "a DataFrame or a dictionary gives only its keys.",
    ),
    (
        r"unexpected keyword argument",
        "unknown keyword",
        "The function that the error names takes no argument of that name. Check its spelling, "
        "and whether every such function accepts it.",
    ),
    (
        r"unsupported operand type\(s\) for \^|ufunc 'bitwise_xor' not supported",
        "^ for a power",
        "A power is written `x ** 2` in Python. `^` is a different operation.",
    ),
    (
        r"required positional argument|positional arguments? but|multiple values for argument",
        "arguments do not fit",
        "A call does not fit the function's `def` line. Keep each task's `def` line as the stub "
        "has it, and check the arguments of the call that the error names.",
    ),
    (
        r"with Timestamp is no longer supported|integer-arrays with \w+ is no longer supported"
        r"|Invalid comparison between|cannot do (slice|positional) indexing"
        r"|not supported between instances of .*'Timestamp'",
        "date mixed with a number",
        "You mix dates with positions or other plain numbers. `.iloc` takes positions and `.loc` "
        "takes labels; `index.get_loc` and `index[i]` turn one into the other.",
    ),
    (
        r"tz-naive and tz-aware|offset-naive and offset-aware",
        "time zones",
        "One time has a time zone and the other has none. Keep the zone of the input throughout.",
    ),
    (
        r"object has no attribute",
        "no such method",
        "The object is of another kind than you expect, or the name is misspelt. Print its `type`.",
    ),
    (r"RecursionError", "endless recursion", "Your function calls itself without end."),
    (
        rf"SyntaxError.*{GRADER_HAS_PYTHON}",
        "syntax of a newer Python",
        "Your Python reads that line, but the grader's is older. Write it in the older way.",
    ),
    (
        r"(Syntax|Indentation|Tab)Error",
        "syntax error",
        "Python cannot read that line. Look there, and just above it, for a missing bracket or "
        "colon, or for uneven indentation.",
    ),
]
_ERROR_LINE = re.compile(r"^[\w.]*(?:Error|Exception)\b.*", re.MULTILINE)


def explain_exception(traceback: str, arguments: dict[str, Any]) -> Finding | None:
    """Say what an error means. `traceback` is the text that the worker sent."""
    for error in _ERROR_LINE.findall(traceback):
        statement = traceback.partition(error)[0].rstrip().rpartition("\n")[2]
        if error.startswith("KeyError") and ".loc[" in statement:
            hint = "You ask for a label that is not there. `.loc` needs every label to exist, and "
            return Finding("label not found", f"{hint}`.iloc` is the one that takes positions.")
        if found := _from_arguments(error, arguments):
            return found
        for pattern, name, hint in _MEANINGS:
            if re.search(pattern, error):
                return Finding(name, hint)
    return None


def _from_arguments(error: str, arguments: dict[str, Any]) -> Finding | None:
    """Explain the errors whose meaning depends on what the function was given."""
    tables = {name: value for name, value in arguments.items() if isinstance(value, TABLES)}
    frames = {name: table for name, table in tables.items() if isinstance(table, pd.DataFrame)}
    by_number = r"KeyError: ((np\.int\d+\()?-?\d+\)?$|.None of \[(Range)?Index\((\[ *\d|start))"
    if tables and (
        re.match(by_number, error) or re.search(r"KeyError: .\[\d.* not in index", error)
    ):
        return Finding(
            "label against position",
            f"Square brackets on a pandas object look up a label, never a position. {_BY_POSITION}",
        )
    if tables and re.search(r"(KeyError|InvalidIndexError): \((slice|\d+, )", error):
        hint = f"A DataFrame is not indexed as an array is. {_BY_POSITION}"
        return Finding("label against position", hint)
    if tables and error.startswith("KeyError: Timestamp"):
        hint = "You look up a date that is not among those labels. On a DataFrame, `frame[x]` "
        return Finding("date not found", f"{hint}means a column, and `frame.loc[x]` a row.")
    if frames and re.match(r"KeyError: ['\"]", error):
        columns = [f"`{name}` has {listed(list(frame), 12)}." for name, frame in frames.items()]
        hint = "You ask for a column or a key that is not there."
        return Finding("no such column", hint, " ".join(columns))
    lacking = re.search(r"'([\w.]+)' object has no attribute '(\w+)'", error)
    if lacking and lacking[1] == "numpy.ndarray" and hasattr(pd.Series, lacking[2]):
        arrays = [f"`{name}`" for name, value in arguments.items() if isinstance(value, np.ndarray)]
        return Finding(
            "array used as a series",
            "You call a pandas method on a numpy array. Use numpy's own function, or wrap the "
            "array in `pd.Series`. `np.where` and `np.diff` return arrays too.",
            f"These arguments are arrays: {', '.join(arrays)}." if arrays else "",
        )
    return None
