from types import SimpleNamespace

from holdout.cli import _progress


def test_a_log_gets_no_estimate_once_the_work_is_done(monkeypatch, capsys):
    monkeypatch.setattr(_progress, "time", SimpleNamespace(monotonic=iter([0, 6, 12]).__next__))
    progress = _progress.Progress("Built", 2)
    progress.advance()
    progress.advance()
    assert capsys.readouterr().err == "Built 1 of 2, about 6 s left\n"
