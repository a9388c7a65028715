"""Similarity, on a sample class whose code is drawn at random from a small grammar."""

import random
import re

import pytest

from holdout.report.similarity import similarity_page
from holdout.similarity.compare import compare
from holdout.submission.text import Cell

METHODS = ["mean", "std", "cumsum", "diff", "abs", "rank", "shift", "clip", "dropna", "pct_change"]


def body(seed, lines=14):
    draw = random.Random(seed)
    return "".join(
        f"    x{n + 1} = x{n}.{draw.choice(METHODS)}({draw.randint(1, 9)}) "
        f"{draw.choice('+-*/')} x{draw.randint(0, n)}.{draw.choice(METHODS)}()\n"
        for n in range(lines)
    )


STUB = 'import numpy as np\n\ndef f(x0):\n    """Do it."""\n' + body("stub", 40)
IDIOM = body("idiom", 30)
REFERENCE = STUB + body("reference")


def class_of(size, **others):
    return {f"s{n}": STUB + IDIOM + body(n) for n in range(size)} | others


def disguised(source):
    renamed = re.sub(r"\bx(\d+)", r"value_\1", source).replace(" = ", "=")
    return renamed.replace("()\n", "()  # my own work\n\n")


def compared(sources, released=(STUB,), reference=REFERENCE):
    cells = {name: [Cell("f.py", source)] for name, source in sources.items()}
    return compare(cells, released, reference)


def groups(found):
    return sorted(sorted(group.shares) for group in found.groups)


def test_the_stub_and_the_classs_idioms_make_nobody_alike():
    found = compared(class_of(60, idle=STUB, idle_too=STUB + "# later", start=STUB + IDIOM[:200]))
    assert (found.groups, found.pairs, found.like_reference) == ([], [], {})
    assert found.untouched == ["idle", "idle_too"]


def test_with_no_reference_the_summary_does_not_say_that_nobody_is_like_it():
    assert compared(class_of(2), reference="").summary().endswith("reference: not compared.")
    assert compared(class_of(2)).summary().endswith("reference: 0.")


def test_a_partial_copy_is_found_through_new_names_comments_padding_and_a_syntax_error():
    copy = disguised(STUB + body(7)) + body("padding") + "def broken(:\n"
    (pair,) = compared(class_of(60, copy=copy)).pairs
    assert (pair.first, pair.second) == ("s7", "copy")
    own_lines = set(range(74, 88))
    assert own_lines <= pair.first_lines <= own_lines | {73}


@pytest.mark.parametrize(("copies", "others"), [(2, 0), (5, 0), (5, 20), (70, 20)])
@pytest.mark.parametrize("work", ["    return x0 + 1\n", body("shared")], ids=["short", "long"])
def test_identical_work_is_one_group_however_many_share_it(copies, others, work):
    same = {f"copy{n:02}": f"# by student {n}\n{STUB}{work}" for n in range(copies)}
    found = compared(class_of(others, **same))
    assert groups(found) == [list(same)]
    assert (found.groups[0].identical, found.pairs) == (list(same), [])
    assert f"Identical or nearly so: {copies}, in 1 group." in found.summary()


def test_copies_that_are_renamed_edited_reordered_or_padded_join_their_group():
    first, second = body("first", 22), body("second", 22)
    copies = {f"edited{n}": STUB + first + body(f"edit{n}", 2) + second for n in range(30)}
    copies["renamed"] = disguised(STUB + first + second)
    copies["reordered"] = STUB + second + first
    copies["padded"] = STUB + first + second + body("padding", 80)
    assert groups(compared(class_of(20, **copies))) == [sorted(copies)]


def test_a_pair_is_found_although_one_of_it_was_copied_by_many():
    copies = {f"copy{n}": STUB + body("shared", 30) for n in range(9)}
    found = compared(class_of(20, **copies, part=STUB + body("shared", 20) + body("own", 30)))
    assert [(pair.first, pair.second) for pair in found.pairs] == [("copy0", "part")]


@pytest.mark.parametrize("copies", [1, 40])
def test_every_copy_of_the_reference_is_found(copies):
    same = {f"copy{n}": disguised(REFERENCE) for n in range(copies)}
    found = compared(class_of(20, **same))
    assert found.like_reference == dict.fromkeys(same, 1.0)
    assert found.usual_share_of_reference == (copies > 20)
    page = similarity_page("Sample", found)
    assert all(name in page.partition("<h2>Like the reference")[2] for name in same)


def test_lab_cells_count_for_nothing_with_or_without_their_tag():
    lab, old_lab = body("lab", 90), body("an earlier lab", 90)

    def notebook(work, lab_cell):
        return [Cell("1", STUB + work), Cell("2", 'grader.check("f")'), lab_cell]

    submissions = {
        **{f"tagged{n}": notebook(body(n), Cell("3", old_lab, lab=True)) for n in (0, 1)},
        **{f"pasted{n}": notebook(body(n), Cell("3", disguised(lab))) for n in (2, 3)},
        **{f"untouched{n}": notebook("", Cell("3", lab)) for n in (4, 5)},
    }
    found = compare(submissions, [STUB, lab], REFERENCE)
    assert (found.groups, found.pairs, found.untouched) == ([], [], ["untouched4", "untouched5"])


@pytest.mark.parametrize("sources", [{}, {"a": "", "b": ""}, {"a": "x", "b": "y"}])
def test_a_class_with_next_to_no_code_has_no_matches(sources):
    found = compared(sources, [], "")
    assert (found.groups, found.pairs, found.like_reference) == ([], [], {})
    assert "None." in similarity_page("Sample", found)


def test_a_students_code_and_name_stay_text():
    code = STUB + "    x = '<script>'\n"
    page = similarity_page("Sample", compared({"<script>a": code, "b": code}))
    assert "x = &#39;&lt;script&gt;" in page and "<script" not in page
