"""Finding what wrong outputs have in common, first as a whole and then part by part."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pandas as pd

from holdout.checks.descriptions import Parts, part_name
from holdout.grading.diagnosis import arithmetic, form, places, rows
from holdout.grading.diagnosis.cases import Finding, OutputCase, WrongCases, all_are

T = TypeVar("T")
_MAX_NAMED_PARTS = 12  # among more, one would show some pattern by chance


@np.errstate(all="ignore")
def explain_outputs(cases: list[OutputCase], parts: Parts = ()) -> Finding | None:
    """Return a cause that holds for every wrong case, or for one part of them all, or a clue."""
    if not (wrong := [case for case in cases if not case.right]):
        return None
    whole = explain_form(wrong) or _explain_cells(wrong)
    if whole and not whole.clue:
        return whole
    found = _best([_explain_parts(wrong, parts), whole])
    return _best([found, _two_errors(wrong, parts)]) if not found or found.clue else found


def _two_errors(wrong: list[OutputCase], parts: Parts) -> Finding | None:
    """Explain outputs whose rows, or missing values, differ as well as their other values."""
    cells = WrongCases(case.cells for case in wrong if case.cells and len(case.cells.got))
    if len(cells) < len(wrong):
        return None
    first = rows.other_rows(cells) or rows.length_off_by_one(cells)
    if not first and cells.same_shape:
        first = places.warm_up_length(cells)
    if not first:
        return None
    rest = [shared for case in wrong if not (shared := case.shared()).right]
    second = _explain_cells(rest) if rest else None
    more = f" Also, {second.hint[0].lower()}{second.hint[1:]}" if second else " Values differ too."
    return replace(first, hint=first.hint + more if rest else first.hint, partial=bool(rest))


def explain_form(wrong: list[OutputCase]) -> Finding | None:
    return _first(form.RULES, wrong)


def _first(rules: Iterable[Callable[[T], Finding | None]], wrong: T) -> Finding | None:
    return next(filter(None, (rule(wrong) for rule in rules)), None)


def _best(findings: Iterable[Finding | None]) -> Finding | None:
    return min(filter(None, findings), key=lambda finding: finding.clue, default=None)


def _explain_cells(wrong: list[OutputCase]) -> Finding | None:
    cells = WrongCases(case.cells for case in wrong if case.cells)
    if len(cells) < len(wrong):
        return _explain_lists(wrong)
    if not (cells.same_shape and all(pair.wrong.any() for pair in cells)):
        return _first(rows.RULES, cells)
    if not cells.numeric:
        return _first(rows.RULES + places.RULES, cells)
    return _first(arithmetic.RULES + rows.RULES + places.RULES + arithmetic.CLUES, cells)


def _explain_lists(wrong: list[OutputCase]) -> Finding | None:
    """Treat each item of a list as one value, so that the rules for rows apply to it."""
    if not all_are(wrong, list):
        return None
    cells = WrongCases()
    for case in wrong:
        if len(case.got) * len(case.expected) > 2500:
            return None
        matches = [
            next((n for n, item in enumerate(case.expected) if case.of(own, item).right), -1 - at)
            for at, own in enumerate(case.got)
        ]
        numbered = case.of(np.array(matches, str), np.arange(len(case.expected)).astype(str))
        cells += [numbered.cells] if numbered.cells else []
    rules = (rows.empty, rows.rows_added_or_lost, rows.reordered, rows.length_off_by_one)
    return _first(rules, cells)


def _explain_parts(wrong: list[OutputCase], parts: Parts) -> Finding | None:
    split = [case.parts for case in wrong]
    if not all(split):
        return None
    expected = wrong[0].expected
    inner = parts[1:]
    together = explain_outputs([part for by_key in split for part in by_key.values()], inner)
    keys = list(split[0])
    alike = isinstance(expected, list) or any(list(by_key) != keys for by_key in split)
    if alike or len(keys) > _MAX_NAMED_PARTS:
        return together

    def name(key: object) -> str:
        if isinstance(expected, np.ndarray):
            return part_name(inner, key, "column")
        if isinstance(expected, pd.DataFrame):
            return part_name((), key, "column")
        return part_name(parts, key, "item" if isinstance(expected, tuple) else "key")

    failing = [key for key in keys if not all(by_key[key].right for by_key in split)]
    names = " and ".join(map(name, failing))
    if together and not together.clue:
        return together if failing == keys else _within(together, names)
    for key in failing:
        found = explain_outputs([by_key[key] for by_key in split], inner)
        if found and not found.clue:
            return _within(found, name(key))
    if failing and failing != keys:
        hint = "Some parts of your result are right on the inputs tried."
        advice = f" {together.hint}" if together else ""
        return Finding("one part", hint, f"Look first at {names}.{advice}", clue=True)
    return together


def _within(finding: Finding, part: str) -> Finding:
    return replace(finding, part=", ".join(filter(None, [part, finding.part])))
