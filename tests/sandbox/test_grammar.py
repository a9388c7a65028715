"""A newer Python must refuse just what Python 3.11 refuses."""

import gc
import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from holdout.submission.code import grammar

SAMPLES = [
    *("type Row = list[int]", "def first[T](rows: list[T]): pass", "class Box[T]: pass"),
    *("type = 3", "try: pass\nexcept* ValueError: pass", "match x:\n case 1: pass"),
    *('f"{row["close"]}"', "f\"{row['close']}\"", "f'''{row['close']}'''", "rf'{row['a']}'"),
    *("f\"{'\\n'.join(rows)}\"", 'f"{rows}\\n"', 'f"\\"{x}\\""', "f\"{f'{x}\\t'}\""),
    *('f"{x +\n y}"', 'f"""{x +\n y}"""', 'f"""{x # why\n}"""', "f\"{'#'} # {x:#x}\""),
    *("f\"{f'{x}'}\"", 'f"{f"{x}"}"', 'f"{f\'{row["a"]}\'}"', 'f"{x:{width}.2f}" "a" f"{y!r}"'),
    *('f"a\\\n{x}"', 'f"{x:\\t>9}"', 'f"{\'it"s\'}"', 'f"{{\\"a\\": {x}}}"  # "{\\n}"'),
]
VERDICTS = """
import ast, json, runpy, sys
grammar = runpy.run_path(sys.argv[1])
grammar["limit_to"]((3, 11))
for code in json.load(sys.stdin):
    try:
        grammar["parse"](code)
        print("parses")
    except SyntaxError as error:
        print("refused:", error.msg)
"""


@pytest.mark.parametrize("newer", ["3.12", "3.13"])
def test_newer_syntax_is_refused_as_the_grader_would_refuse_it(other_python, newer):
    def verdicts(version):
        command = [other_python(version), "-c", VERDICTS, grammar.__file__]
        said = subprocess.check_output(command, input=json.dumps(SAMPLES), text=True)
        return dict(zip(SAMPLES, said.splitlines(), strict=True))

    expected, found = verdicts("3.11"), verdicts(newer)
    refused = {code for code in SAMPLES if expected[code] != "parses"}
    assert len(refused) == 12
    assert {code for code in SAMPLES if found[code] != "parses"} == refused
    assert all("The grader has Python 3.11" in found[code] for code in refused)


def test_threads_may_parse_at_once():
    """The garbage collector can let another thread run in the middle of a parse."""

    def switch_threads(phase, details):
        time.sleep(0.0001)

    def parse_at(depth):
        return parse_at(depth - 1) if depth else len(grammar.parse("x = [1, 2]\n" * 1000).body)

    gc.callbacks.append(switch_threads)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(parse_at, range(8))) == [1000] * 8
    finally:
        gc.callbacks.remove(switch_threads)
