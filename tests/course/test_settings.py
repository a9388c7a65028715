import pytest

from holdout.course import Course
from holdout.course.documents import read_yaml
from holdout.errors import HoldoutError


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "assignments: {a: {task: {f: 1}}}",
            "assignments.a.task: unknown key. Did you mean 'tasks'?",
        ),
        ("assignments: {a: {tasks: {f: -1}}}", "assignments.a.tasks.f: Input should be greater"),
        ("assignments: {a: {tasks: {f: ten}}}", "It is now 'ten'"),
        ("limits: {cpu_second: 3}\nassignments: {}", "Did you mean 'cpu_seconds'?"),
        ("", "assignments: this key is required"),
        ("assignments: {}\nassignments: {}", "duplicate key"),
        ("assignments:\n\ta: 1", "is not valid YAML"),
    ],
)
def test_a_mistake_names_the_key_and_the_fix(tmp_path, text, said):
    (tmp_path / "grading.yml").write_text(text)
    with pytest.raises(HoldoutError) as error:
        Course(tmp_path).assignments()
    assert said in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_windows_saved_reads_the_same(tmp_path, encoding):
    text = "title: Économétrie\r\nassignments:\r\n  a:\r\n    tasks: {f: 2}\r\n"
    (tmp_path / "grading.yml").write_bytes(text.encode(encoding))
    assert Course(tmp_path).settings.title == "Économétrie"


def test_a_misspelt_assignment_gets_a_suggestion(tiny_course):
    with pytest.raises(HoldoutError, match="Did you mean 'tiny'"):
        tiny_course.assignment("tinny")


def test_a_file_is_read_afresh_after_an_edit_and_readers_share_nothing(tmp_path):
    path = tmp_path / "hints.yml"
    path.write_text("task: [one]", "utf-8")
    read_yaml(path, dict[str, list[str]])["task"].append("changed by a reader")
    assert read_yaml(path, dict[str, list[str]]) == {"task": ["one"]}
    path.write_text("task: [two]", "utf-8")
    assert read_yaml(path, dict[str, list[str]]) == {"task": ["two"]}
    path.write_text("task: [two", "utf-8")
    with pytest.raises(HoldoutError, match=r'in ".*hints\.yml", line 1'):
        read_yaml(path, dict[str, list[str]])
