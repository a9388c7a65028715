"""The notebook as it stands in the student's editor: JupyterLab, VS Code, Colab or another.

This runs in the student's kernel, which may have none of our libraries.
"""

import contextlib
import json
import os
import sys
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from holdout.errors import HoldoutError
from holdout.student.unsaved import CellRun, CurrentNotebook, NotebookJson, source, with_runs

SAVE_SECONDS = 4
COLAB_SECONDS = 60
# JupyterLab gives a kernel no way to save, so this presses Ctrl+S, if the notebook is in front.
_PRESS_SAVE = """
if (document.querySelector(".jp-NotebookPanel:not(.lm-mod-hidden)")) {
  const key = /Mac/.test(navigator.platform) ? {metaKey: true} : {ctrlKey: true};
  const event = {key: "s", code: "KeyS", keyCode: 83, bubbles: true, cancelable: true, ...key};
  document.body.dispatchEvent(new KeyboardEvent("keydown", event));
}
"""


def on_colab() -> bool:
    return "google.colab" in sys.modules


@cache
def editor_of(shell: Any, released: Path) -> "Editor":
    """Return the one editor of a kernel, so that running the first cell again forgets nothing."""
    return Editor(shell, released)


class Editor:
    def __init__(self, shell: Any, released: Path) -> None:
        """`released` is the notebook in the assignment's folder. The open one may be a copy."""
        self.shell, self.released = shell, released
        self.home = Path(getattr(shell, "starting_dir", None) or Path.cwd())
        self.runs: list[CellRun] = []
        self._saves_on_request = True
        self._path = self._find()
        if shell:
            started = shell.history_manager.get_session_info()
            version = _version(self.path)
            unsaved = started and version and version[0] < started[1].timestamp() * 1e9
            self.runs = [
                CellRun(code, version if unsaved else "") for code in self.history() if code
            ]
            shell.events.register("pre_run_cell", self._note)

    def history(self) -> list[str]:
        return self.shell.history_manager.input_hist_raw if self.shell else []

    @property
    def path(self) -> Path:
        if not self._path.is_file():  # it has been renamed
            self._path = self._find()
        return self._path

    def current(self, *, save: bool = False) -> CurrentNotebook:
        """Return the notebook. Save it first if asked, or if unsaved changes are uncertain."""
        if on_colab() and (notebook_json := _from_colab()):
            return CurrentNotebook(notebook_json, complete=True)
        current = self._merged()
        in_doubt = (current.added or current.removed) and self._saves_on_request
        if (save or in_doubt) and self._save():
            return replace(self._merged(), complete=True)
        return current

    def _note(self, info: Any) -> None:
        if info.store_history:
            about = self._request()
            cell_id, deleted = about.get("cellId") or "", about.get("deletedCells") or []
            self.runs.append(CellRun(info.raw_cell, _version(self.path), cell_id, deleted))

    def _request(self) -> dict[str, Any]:
        """Return what the editor said of the cell that is running."""
        return (getattr(self.shell, "parent_header", None) or {}).get("metadata") or {}

    def _merged(self) -> CurrentNotebook:
        for wait in (0.1, 0.5, 0):  # an editor may be halfway through saving
            version = _version(self.path)
            if notebook_json := _read(self.path):
                return with_runs(notebook_json, version, self.runs)
            time.sleep(wait)
        raise HoldoutError(f"{self.path} cannot be read. Save the notebook, and try again.")

    def _save(self) -> bool:
        """Ask JupyterLab to save, and say whether it did. Only JupyterLab sends `deletedCells`."""
        if "deletedCells" not in self._request():
            return False
        from IPython.display import HTML, Javascript, display

        # After Save As, the open notebook is another file of the same assignment.
        nearby = dict.fromkeys([self.path, *self.path.parent.glob("*.ipynb")])
        name = self.released.stem.encode()
        before = {
            path: _version(path)
            for path in nearby
            if path == self.path or name in path.read_bytes()
        }
        shown = display(Javascript(_PRESS_SAVE), display_id=True)
        saved, deadline = None, time.monotonic() + SAVE_SECONDS
        while not saved and time.monotonic() < deadline:
            time.sleep(0.03)
            changed = (path for path in before if _version(path) not in (before[path], None))
            saved = next(changed, None)
        shown.update(HTML(""))
        self._path, self._saves_on_request = saved or self._path, bool(saved)
        return bool(saved)

    def _find(self) -> Path:
        """Return the file that the editor names, or else the most likely notebook nearby."""
        names = self.shell.user_ns if self.shell else {}
        for said in (names.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME")):
            if said and said.endswith(".ipynb"):
                for path in (Path(said), self.home / Path(said).name):
                    if path.is_file():
                        return path.resolve()
        ran = {code.strip() for code in self.history()}

        def likelihood(path: Path) -> tuple[int, bool, float]:
            cells = (_read(path) or {"cells": []})["cells"]
            shared = len(ran & {source(cell).strip() for cell in cells} - {""})
            return shared, path.name == self.released.name, path.stat().st_mtime

        best = max(self.home.glob("*.ipynb"), key=likelihood, default=None)
        return best if best and any(likelihood(best)[:2]) else self.released


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _read(path: Path) -> NotebookJson | None:
    with contextlib.suppress(OSError, ValueError):
        notebook_json = json.loads(path.read_bytes())
        if isinstance(notebook_json, dict) and "cells" in notebook_json:
            return notebook_json
    return None


def _from_colab() -> NotebookJson | None:
    """Ask Colab's page for the notebook, since it is in no file on this machine."""
    try:
        from google.colab import _message

        return _message.blocking_request("get_ipynb", timeout_sec=COLAB_SECONDS)["ipynb"]
    # Colab does not document this call. If it fails, the cells that ran are used.
    except Exception:
        return None
