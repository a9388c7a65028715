"""Right answers, written as students write them. In each, f() gives 3 in plain Python."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdout.release.samples import as_notebook
from holdout.submission.reach import Workspace
from holdout.submission.text import Cell, code_cells

BOOM = "raise SystemError('this must not run')"
THREE = "def n(): return 3"


@pytest.mark.parametrize(
    "code",
    [
        "A = 'a b c'\nA = A.split()\ndef f(): return len(A)",
        "A = [1]\nA += A.copy() * 2\ndef f(): return len(A)",
        "try:\n    A = []\n    A.append(3)\nexcept OSError:\n    pass\ndef f(): return A[0]",
        "A = []\n[A.append(1) for _ in range(3)]\ndef f(): return sum(A)",
        "A = []\nB = {'a': A}\nA.append(1)\nA += [2]\nA = None\ndef f(): return sum(B['a'])",
        "A = [[0], [0]]\nrow = A[1]\nrow[0] = 3\ndef f(): return A[1][0]",
        "A = {'x': []}\nfor row in A.values():\n    row.append(3)\ndef f(): return A['x'][0]",
        "N = None\ndef setup():\n    global N\n    N = 3\nsetup()\ndef f(): return N",
        "import numpy as np\nA = np.zeros(1)\nnp.add([1], 2, out=A)\ndef f(): return A[0]",
        "A = []\nfill = lambda box: box.append(3)\nfill(A)\ndef f(): return A[0]",
        "A = [1, 3]\nfor A in A:\n    pass\ndef f(): return A",
        "A = 'abcde'\nfor n in range(2):\n    A = A.removeprefix(A[0])\ndef f(): return len(A)",
        "match 3:\n    case N: pass\ndef f(): return N",
        "class C:\n    options = {}\nC.options.update(n=3)\ndef f(): return C.options['n']",
        "def f(): return math.isqrt(9)\nif __name__ == '__main__':\n    import math\n    1 / 0",
        "def f(): return len(__file__[:3])",
    ],
)
def test_a_constant_is_as_the_file_leaves_it(run, code):
    assert run(code) == 3


@pytest.mark.parametrize(
    "code",
    [
        "def n(): return 3\nN = n()\ndef n(): return 4\ndef f(): return N",
        "def n(): return 3\ndef f(how=n): return how()\ndef n(): return 4",
        "def m(): return 3\ndef n(): return m()\nN = n()\ndef m(): return 4\ndef f(): return N",
        "def same(it): return it\n@same\ndef f(): return 3\ndef same(it): return it",
        "import functools\ndef n(): return N\nf = functools.cache(n)\nN = 3",
    ],
)
def test_a_statement_gets_the_definitions_of_its_own_place(run, code):
    assert run(code) == 3


@pytest.mark.parametrize(
    "code",
    [
        "T = dict()\ndef note(it): T[0] = it\n@note\ndef n(): return 3\ndef f(): return T[0]()",
        """
        T = {}
        def note(key):
            def add(it): T[key] = it
            return add
        @note(0)
        def n(): return 3
        def f(): return T[0]()
        """,
        """
        class Book(dict):
            def note(self, it): self[0] = it
        book = Book()
        @book.note
        def n(): return 3
        def f(): return book[0]()
        """,
        """
        from functools import singledispatch
        from fractions import Fraction
        @singledispatch
        def n(x): return 0
        @n.register
        def _(x: Fraction | int): return 3
        def f(): return n(1)
        """,
        """
        from dataclasses import dataclass
        from typing import ClassVar
        @dataclass
        class P:
            a: ClassVar[int] = 0
            n: int
        def f(): return P(3).n
        """,
    ],
)
def test_decorators_have_their_effect(run, code):
    assert run(code) == 3


@pytest.mark.parametrize(
    "code",
    [
        r"get_ipython().run_cell_magic('time', '', 'N = 3\ndef f():\n    return N\n')",
        "def f():\n    n = %time abs(3)\n    return n",
        "def f():\n    return (7\n        %len('four'))\n%matplotlib inline",
        "def f():\n    files = !ls\n    return 3",
        ">>> N = 3\ndef f(): return N",
    ],
)
def test_what_ipython_runs_is_run(run, code):
    assert run(code) == 3


@pytest.mark.parametrize(
    "experiment",
    [
        "for n in range(3):\n    explode()",
        "log.info('%s', explode())",
        "other = explode()\nother.fit(A)",
        "import numpy as np\nnp.testing.assert_equal(explode(), A)",
        "part = explode()",
        "for n in range(3):\n    f = explode()\n    print(f.mean(), f)",
        "for n in range(3):\n    sum = explode()\n    print(sum.real)",
        "for n in range(3):\n    log = explode()\n    log.setLevel(n)",
        "f /= abs(explode())",
        "f = f()\nf = f.drop(explode())",
        "for row in A:\n    print(row)\nrow = [0]\nrow[0] = explode()",
        "longer = explode(A.append(pd.Index([1])))",
        "import sys\nfor n in range(3):\n    sys.setrecursionlimit(2000)\n    explode()",
        "import sklearn\nsklearn.set_config(transform_output=explode())",
        "if __name__ == '__main__':\n    from math import pi as A\n    from numpy import *",
        "# Pasted from a prompt\n>>> A = [5]",
        "@timed\ndef g(n=explode()): pass",
    ],
)
def test_an_experiment_that_shares_a_name_with_a_constant_is_skipped(run, experiment):
    code = f"""
        import logging
        log = logging.getLogger()
        A, part = [], 1
        for n in range(3):
            A.append(part)
        def explode(): {BOOM}
        def timed(function):
            def wrapper(): A.append(9)
            return wrapper
        def f(): return log and sum(A)
    """
    assert run(code, experiment) == 3


@pytest.mark.parametrize(
    "code",
    [
        "import math\n print('stray')\ndef f(): return math.isqrt(9)",
        "N = 3\n\n    print(N)\ndef f(): return N",
        "def f():\n    return 3\n\n  print(f())",
        "def f():\n    return 3\n)",
        "def f():\n    return 3\n def g():\n    return 1",
        "def f():\n    return 3\n'''\ndef f():\n    return 4\n'''\nprint(f(",
        "'''\nTo do: tidy up\ndef f():\n    return 3\n'''\nprint(1)\n'''",
        "def f(): return print() or 3\nprint('a'",
    ],
)
def test_a_slip_elsewhere_spares_a_whole_statement(run, code):
    assert run(code) == 3


@pytest.mark.parametrize(
    "code",
    [
        "def f():\n    n = 3\n  return n",
        "def f():\n    return 1\n        + 2",
        "def g():\n    return 1\n def f():\n    return 3",
        "class C:\n    a = 1\n    def n(self):\n        return 3\n     def m(self): pass\ndef f(): return C().m()",
        "def f():\n    raise NotImplementedError\n  return 3",
        "A = {}\n\n A[0] = 3\ndef f(): return A[0]",
        "# My answer\n  def f():\n      return 3",
        "N = 1\n    + 2\ndef f(): return N",
    ],
)
def test_a_wrong_indent_in_a_task_is_named(run, code):
    assert "IndentationError" in run(code)


def test_a_stub_is_not_started_whatever_else_fails(run):
    said = run("from nowhere import *\ndef f(): raise NotImplementedError")
    assert said.startswith("not started")


@pytest.mark.parametrize(
    ("code", "helpers"),
    [
        ("from kit import n", {"kit/__init__.py": "from .core import n", "kit/core.py": THREE}),
        ("from kit.a import n", {"kit/a.py": "from . import b\nn = b.n", "kit/b.py": THREE}),
        ("from kit.sub.a import n", {"kit/sub/a.py": "from ..b import n", "kit/b.py": THREE}),
        ("from . import kit\nn = kit.n", {"kit.py": THREE}),
        ("import sys\nsys.path.append('src')\nfrom kit import n", {"src/kit.py": THREE}),
        ("import kit\nn = getattr(kit, 'n')", {"kit.py": THREE}),
        ("%run kit.py", {"kit.py": THREE}),
        (f"{THREE}\n%run kit.py\n%run missing.py", {"kit.py": "n = 500"}),
        ("import kit\nn = lambda: {'slow': kit.n()}['slow']", {"kit.py": f"{THREE}\nslow = 1 / 0"}),
        ("import kit\nn = lambda: kit.n()\nkit = kit.n()", {"kit.py": THREE}),
        ("from kit import *\nn = _n", {"kit.py": "__all__ = ['_n']\ndef _n(): return 3"}),
        ("from kit import A\nA.update(n=3)\nn = lambda: A['n']", {"kit.py": "A = {}"}),
        ("from kit import A\nA = A.strip()\nn = lambda: len(A)", {"kit.py": "A = ' abc '"}),
        (
            "from kit import add\nA = []\nadd(A, 3)\nn = lambda: A[0]",
            {"kit.py": "add = list.append"},
        ),
        ("import kit\nkit.explode()\nn = kit.n", {"kit.py": f"{THREE}\ndef explode(): {BOOM}"}),
    ],
)
def test_a_helper_is_found_however_it_is_imported(run, code, helpers):
    assert run(f"{code}\ndef f(): return n()", helpers=helpers) == 3


@pytest.mark.parametrize(
    "rest",
    [
        "x = apply(f)\ndef f(): return 1",
        "f = lambda: 1",
        "from kit import n as f",
        "from kit import n\ndef f(): return n()",
        "g = f\ndef f(): return vars(f)",
    ],
)
def test_a_shortcut_in_a_dropped_draft_is_no_offence(rest):
    draft = "def f(): return table.idxmax()"
    workspace = Workspace(
        [Cell("a.py", f"{draft}\n{rest}")], {"kit.py": f"{draft}\n{THREE}"}, ["f"]
    )
    assert not workspace.reach("f").first_use([".idxmax"])


def test_a_notebook_may_hold_what_jupyter_saves_and_json_forbids(run):
    book = as_notebook("def f(): return 3").replace('"outputs": []', '"outputs": [{"x": NaN}]')
    assert "NaN" in book
    assert run(code_cells("a.ipynb", book.encode())[0].code) == 3


STEPS = [
    "{a} = [{n}]",
    "{a} = {b} + [{n}]",
    "{a} = {b}.copy()",
    "{a} += [{n}]",
    "{a}.append({n})",
    "{a}[0] = sum({b})",
    "for i in range({n}):\n    {a}.append(i)",
    "if len({b}) > 1:\n    {a} = {a}[::-1] + [{n}]",
    "def {g}(): return {a} + [{n}]",
    "def {g}(kept={a}): return kept + {b}",
    "{g} = lambda: {a} + [{n}]",
    "{a} = {g}()",
    "print({g}(), {a})",
]
names = st.sampled_from("ABC")
steps = st.builds(
    str.format,
    st.sampled_from(STEPS),
    a=names,
    b=names,
    g=st.sampled_from(["one", "two"]),
    n=st.integers(1, 3),
)


@settings(max_examples=500)
@given(steps=st.lists(steps, max_size=12), wanted=st.sampled_from(["A", "one()"]))
def test_a_task_sees_what_it_would_in_plain_python(run, steps, wanted):
    start = "A = [0]\nB = [0]\nC = [0]\ndef one(): return [1]\ndef two(): return [2]"
    code = "\n".join([start, f"def f(): return {wanted}", *steps])
    exec(code, plain := {"print": lambda *values: None})
    assert run(code) == plain["f"]()
