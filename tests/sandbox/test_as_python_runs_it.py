"""Code that works in a notebook, or under `import`, in a way that is easy to miss."""

import pytest

from holdout.submission.text import Cell


@pytest.mark.parametrize(
    "code",
    [
        " import math\ndef f():\n    return math.isqrt(9)",
        "    N = 3\n# a note\n    def f():\n        return N",
        "%%time\n  N = 3\n  def f(): return N",
        "\n>>> def f():\n...     return 3",
        "    a stray line\ndef f():\n    return 3",
    ],
)
def test_a_cell_is_indented_as_ipython_allows(run, code):
    assert run(Cell("cell 1", code, in_notebook=True)) == 3


@pytest.mark.parametrize(
    "code",
    [
        "def f():\n    display(1, 2, clear=True)\n    return 3",
        "if 'google.colab' in str(get_ipython()):\n    N = 2\nelse:\n    N = 3\ndef f(): return N",
    ],
)
def test_a_notebook_has_the_names_that_ipython_gives_it(run, code):
    assert run(code) == 3


@pytest.mark.parametrize("change", ["SIZES[0] = 3", "SIZES.insert(0, 3)"])
def test_a_change_that_was_typed_into_a_lab_cell_has_its_effect(run, change):
    lab = Cell("cell 2", change, lab=True, in_notebook=True)
    assert run("SIZES = [1]\ndef f(): return SIZES[0]", lab) == 3


@pytest.mark.parametrize("line", ["%run -i kit.py", "exec(open('./kit.py').read())"])
def test_a_helper_can_be_run_in_the_namespace_of_the_notebook(run, line):
    cells = "N = 3", line, "def f(): return _three()"
    assert run(*cells, helpers={"kit.py": "def _three(): return N"}) == 3
    assert "kit.py, line 1 uses idxmax" in run(
        *cells, helpers={"kit.py": "def _three(): N.idxmax()"}
    )


@pytest.mark.parametrize("experiment", ["", "print(f())"])
def test_a_helper_can_import_from_the_script(run, experiment):
    helpers = {"kit.py": "def three():\n    from a import N\n    return N"}
    script = f"import kit\nN = 3\ndef f(): return kit.three()\n{experiment}"
    assert run(script, helpers=helpers, script=True) == 3


def test_run_brings_in_the_private_names_of_a_helper(run):
    helpers = {"kit.py": "N = 3\ndef _three(): return N"}
    assert run("%run kit.py", "N = 4\ndef f(): return _three()", helpers=helpers) == 3


@pytest.mark.parametrize("experiment", ["", "print(f())"])
def test_a_script_has_its_docstring(run, experiment):
    assert run(f'"""Odd"""\ndef f(): return len(__doc__)\n{experiment}', script=True) == 3
