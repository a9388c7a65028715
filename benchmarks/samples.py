"""A realistic class of sample submissions, made from an assignment's own files."""

import ast
import base64
import doctest
import io
import json
import random
import re

from matplotlib.figure import Figure

from holdout.answer_key.recording import Recorder
from holdout.release.gate.mutants import mutants
from holdout.submission.text import LAB_TAG
from holdout.submission.written import PLACEHOLDER

IMPORTS = """%matplotlib inline
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
days = pd.bdate_range('2015', periods=2000)
walk = pd.Series(100 * np.exp(np.random.default_rng(0).normal(0, 0.01, 2000).cumsum()), days)
moves = walk.pct_change().dropna()"""
EXPERIMENTS = [
    "walk.plot(title='A random walk')\nplt.show()",
    "fig, (top, bottom) = plt.subplots(2)\ntop.plot(walk)\nbottom.hist(moves)\nplt.tight_layout()",
    "from tqdm import tqdm\n"
    "spreads = {n: moves.rolling(n).std().mean() for n in tqdm(range(5, 50, 5))}\n"
    "plt.bar(list(spreads), list(spreads.values()))",
    "import seaborn as sns\nsns.histplot(moves, kde=True)",
    "from scipy import stats\nprint(stats.kurtosis(moves))",
    "import statsmodels.api as sm\n"
    "sm.OLS(moves.values[1:], sm.add_constant(moves.values[:-1])).fit().params",
    "from sklearn.linear_model import LinearRegression\n"
    "LinearRegression().fit(moves.values[:-1, None], moves.values[1:]).coef_",
    "my_prices = pd.read_csv('my prices.csv')\nmy_prices.head()",
]


class Samples:
    """Each is the second solution, with up to three tasks that are wrong or not started.

    Even numbers are scripts. Odd ones are the released notebook, as it is saved after a run.
    """

    def __init__(self, recorder: Recorder, released_notebook: bytes) -> None:
        self.recorder, self.released = recorder, released_notebook
        self.tasks = list(recorder.edition.tasks)
        self.stubs = _statements(recorder.stub)
        self.second = (recorder.assignment.secret / "alternative.py").read_text(encoding="utf-8")
        # A slip in a `while` loop may never end, and then the checks have no cost of their own.
        plain = {name for name, code in _statements(self.second).items() if "while " not in code}
        self.slips = [it for it in mutants(self.second) if it.function in plain & {*self.tasks}]
        self.plot = _saved_plot()

    def script(self, number: int) -> str:
        """Return a sample's answers alone, whether or not it is handed in as a notebook."""
        return f"# Sample {number}\n" + "\n\n\n".join(self._answers(number).values()) + "\n"

    def file(self, number: int) -> tuple[str, str]:
        """Return the name and the text of what is handed in."""
        if number % 2:
            return f"s{number:04}.ipynb", self._notebook(number)
        return f"s{number:04}.py", self.script(number)

    def _answers(self, number: int) -> dict[str, str]:
        chance, answers = random.Random(number), _statements(self.second)
        for _ in range(number // 2 % 4):
            kind = chance.choice(["named mistake", "named mistake", "slip", "slip", "not started"])
            if kind == "named mistake":
                mistake = chance.choice(self.recorder.mistakes)
                answers |= self._from_model(mistake.apply(self.recorder.solution), mistake.task)
            elif kind == "slip":
                slip = chance.choice(self.slips)
                answers[slip.function] = _statements(slip.source)[slip.function]
            else:
                task = chance.choice(self.tasks)
                answers[task] = self.stubs[task]
        for task in self.tasks:
            answers[task] = _typed_into(self.stubs[task], answers[task])
        answers = self.stubs | answers
        return dict(sorted(answers.items(), key=lambda item: item[0] in self.tasks))

    def _from_model(self, source: str, task: str) -> dict[str, str]:
        """Return a task of the model answer and its helpers, renamed if the names are taken."""
        taken = (_statements(source).keys() & _statements(self.second).keys()) - {*self.tasks}
        for name in filter(str.isidentifier, taken):
            source = re.sub(rf"(?<![.\w\"']){name}\b(?![=\"'])", f"{name}_2", source)
        statements, used = _statements(source), {task}
        for _ in statements:
            words = {word for name in used for word in re.findall(r"\w+", statements[name])}
            used |= (words & statements.keys()) - {*self.tasks}
        return {
            name: code
            for name, code in statements.items()
            if name in used or not name.isidentifier()
        }

    def _notebook(self, number: int) -> str:
        chance, answers = random.Random(number), self._answers(number)
        book, cells = json.loads(self.released), []
        helpers = [code for name, code in answers.items() if name not in self.tasks]
        first = [f"# Sample {number}\n{IMPORTS}", "\n\n\n".join(helpers)]
        for cell in book["cells"]:
            text = "".join(cell["source"])
            task = next((it for it in self.tasks if text == self.stubs[it]), None)
            if task:
                tried = [_example(text)] if chance.random() < 0.5 else []
                tried += chance.sample(EXPERIMENTS, 1) if chance.random() < 0.4 else []
                typed, first = [*first, answers[task], *filter(None, tried)], []
                cells += [cell | {"source": code} for code in typed]
            else:
                answer = "This is a sample answer, which stands for a paragraph. " * 10
                cells.append(cell | {"source": text.replace(PLACEHOLDER, answer)})
        for at, cell in enumerate(cells):
            cell["id"] = f"cell-{at}"
            if cell["cell_type"] == "code" and re.search(r"plot\(|chart\(|plt\.", cell["source"]):
                cell["outputs"] = [self.plot]
        return json.dumps(book | {"cells": cells}, indent=1)


def is_lab(cell: dict) -> bool:
    return LAB_TAG in cell["metadata"].get("tags", ())


def _statements(source: str) -> dict[str, str]:
    """Return the top-level statements: by the name that each binds, or else by its own text."""
    lines, found = source.split("\n"), {}
    for node in ast.parse(source).body:
        first = min(it.lineno for it in [node, *getattr(node, "decorator_list", [])])
        code = "\n".join(lines[first - 1 : node.end_lineno])
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                found[name] = code
            case _ if not isinstance(node, ast.Expr):
                found[code] = code
    return found


def _typed_into(stub: str, answer: str) -> str:
    """Return the answer's body under the stub's signature and docstring."""
    stub_body, body = (ast.parse(code).body[0].body for code in (stub, answer))
    first = body[1] if ast.get_docstring(ast.parse(answer).body[0]) else body[0]
    lines = stub.split("\n")[: stub_body[0].end_lineno] + answer.split("\n")[first.lineno - 1 :]
    return "\n".join(lines)


def _example(stub: str) -> str:
    """Return the docstring's example, as a student pastes it."""
    return "".join(it.source for it in doctest.DocTestParser().get_examples(stub)).strip()


def _saved_plot() -> dict:
    figure, image = Figure(), io.BytesIO()
    figure.subplots().plot([random.Random(n).random() for n in range(200)])
    figure.savefig(image, format="png")
    data = {"image/png": base64.b64encode(image.getvalue()).decode(), "text/plain": "<Figure>"}
    return {"output_type": "display_data", "data": data, "metadata": {}}
