import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from holdout.grading.grader import blank_result
from holdout.report.student import render
from holdout.submission.files import unpack
from holdout.submission.written import MAX_IMAGE_BYTES, find_written
from holdout.zips import zipped

PROMPT = "Why (in brief)? (2 points, about 50 words)"
ASKED = f"### four_tests\n\n> **Question.** {PROMPT}\n\n"
BLANK = f"{ASKED}*Write your answer here.*"
ESSAY = "It suits a description of the past, and never a forecast."
PNG = b"\x89PNG\r\n\x1a\n" + bytes(60_000)
DATA = base64.b64encode(PNG).decode()


@pytest.fixture(scope="module")
def find(tiny):
    key = replace(tiny.key, written={"four_tests": 2, "padding": 1}, prompts={"four_tests": PROMPT})

    def find(files, **changes):
        return find_written(unpack("a.zip", zipped(files)), replace(key, **changes))

    return find


def book(*cells):
    cells = [
        {"cell_type": "markdown", "source": cell} if isinstance(cell, str) else cell
        for cell in cells
    ]
    return {"tiny.ipynb": json.dumps({"cells": cells})}


def code(source, **more):
    return {"cell_type": "code", "source": source, **more}


def word(*paragraphs):
    body = "".join(f"<w:p><w:r>{paragraph}</w:r></w:p>" for paragraph in paragraphs)
    return zipped(
        {
            "[Content_Types].xml": "",
            "word/document.xml": body,
            "word/_rels/document.xml.rels": '<Relationship Id="rId4" Target="media/1.png"/>',
            "word/media/1.png": PNG,
        }
    )


@pytest.mark.parametrize(
    "heading",
    [
        "### four_tests\r\n",
        "## Four tests:\n",
        "**Four_Tests**\n",
        "### 1. four_tests\n",
        "#### Question 1: `four_tests` (2 points)\n",
        "### four\\_tests\n",
        "Four tests\n",
        "four_tests: ",
        "**four_tests** ",
        "1) Four tests - ",
        "### four_tests ",
        "Q1. ",
        "**Question 1**\n",
        "## 1\n",
    ],
)
def test_an_answer_is_found_under_its_heading(find, heading):
    text = f"{heading}Café.\r\n# Mine\r\n1. A list\r\n### padding\r\n*Write your answer here.*"
    found = find({"answers.md": text.encode("cp1252")})
    assert found.for_marker == {"four_tests": "Café.\n# Mine\n1. A list"}


@pytest.mark.parametrize(
    "files",
    [
        book(f"{ASKED}{ESSAY}"),
        book(f"{ASKED.strip()} {ESSAY}"),
        book(f"{ASKED}*Write your answer here.* {ESSAY}"),
        book(BLANK, ESSAY, "## Hand in\n\nSave.", code("grader.export()")),
        book(BLANK, {"cell_type": "raw", "source": ESSAY}),
        book(BLANK, code(f"# {ESSAY}"), code("grader.export()")),
        book(BLANK, code(f'"""\n{ESSAY}\n"""')),
        book(code(f"{ASKED}{ESSAY}")),
        book(code(f"def concept_answers():\n    return {{'four_tests': {ESSAY!r}}}"), BLANK),
        book("## Padding\nA title of mine.", "# Written questions", f"{ASKED}{ESSAY}"),
        book(code("# padding\nx = 1"), code("y = 2"), f"{ASKED}{ESSAY}"),
        {"tiny.py": f"x = 1\n# four_tests\n# {ESSAY}\ny = 2\n# A comment."},
        {"tiny.py": f'"""{ASKED}{ESSAY}\n"""\nx = 1'},
        {"tiny.py": f"four_tests = {ESSAY!r}"},
        {"My essay.txt": f"Four tests\n{ESSAY}".encode("utf-16")},
        {"README.md": f"### four_tests\n\nWhy? (2\npoints)\n\n{ESSAY}\n\n## Reading\n\nA book."},
        {"a.docx": word("<w:t>Four </w:t><w:t>tests</w:t>", f'<w:t xml:space="x">{ESSAY}</w:t>')},
    ],
)
def test_an_answer_is_found_where_it_was_put(find, files):
    assert find(files).answers == {"four_tests": ESSAY}


def test_a_prompt_of_an_earlier_release_is_no_answer_but_words_inside_one_are(find):
    for prompts in ({}, {"four_tests": "Say why, please. (3 points, about 60 words)"}):
        assert find(book(BLANK), prompts=prompts).for_marker == {}
        assert (
            find(book(f"{ASKED.strip()} Mine."), prompts=prompts).answers["four_tests"] == "Mine."
        )
    assert ESSAY in find(book(BLANK.replace("?", f"? {ESSAY}"))).answers["four_tests"]


def test_a_numbered_comment_in_a_script_is_no_answer(find):
    assert find({"tiny.py": "# Question 1: the mean, with no padding\nx = 1"}).for_marker == {}


def test_a_table_of_data_is_named_but_not_searched(find):
    assert find({"prices.txt": "1,2\n" * 20_000}).pointers["padding"].endswith(").]")


def test_a_wrapped_sentence_or_a_longer_title_opens_no_answer(find):
    text = "The fault is in the\npadding. It shrinks sigma, and so does\npadding.\n## Padding at the start"
    assert find(book(ASKED + text)).answers == {"four_tests": text}


@pytest.mark.parametrize(
    "files",
    [
        book(f"{ASKED}![a](data:image/png;base64,{DATA})\n{ESSAY}"),
        book(f'{ASKED}<img width=9 src="data:image/png;base64,{DATA}">\n{ESSAY}'),
        book(
            {
                "cell_type": "markdown",
                "source": f"{ASKED}![a](attachment:a%20b.png)\n{ESSAY}",
                "attachments": {"a b.png": {"image/png": DATA}},
            }
        ),
        book(BLANK, code("plot()", outputs=[{"data": {"image/png": f"{DATA}\n"}}]), ESSAY),
        {"hw/answers.md": f"{ASKED}![a](plots/a.png)\n{ESSAY}", "hw/a.png": PNG},
        {"a.docx": word("<w:t>Q1</w:t>", '<a:blip r:embed="rId4"/>', f"<w:t>{ESSAY}</w:t>")},
    ],
)
def test_an_image_is_shown_with_its_answer(tiny, find, files):
    found = find(files)
    assert len(found.answers["four_tests"]) < 120
    result = replace(blank_result(tiny.key, "a", {}), written=found.answers, images=found.images)
    page = render(result)
    assert page.index(f'src="data:image/png;base64,{DATA}"') < page.index(ESSAY)


def test_an_image_that_cannot_be_shown_is_named(find):
    found = find(
        {"answers.md": f"{ASKED}![](a.png) ![](b.png)", "a.png": PNG + bytes(MAX_IMAGE_BYTES)}
    )
    assert "Look in a.png" in found.answers["four_tests"]
    assert (found.images, found.missing_images) == ({}, ["b.png"])


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        ("essay.pdf", b"%PDF-1.7", ""),
        ("essay.rtf", rb"{\rtf1 Mine}", ""),
        ("answers.md", b"%PDF-1.7", ""),
        ("photo.png", PNG, "[image "),
        ("notes.txt", ESSAY, ESSAY),
        ("essay.docx", word(f"<w:t>{ESSAY}</w:t>"), ESSAY),
        ("tiny.ipynb", book(BLANK, "## Hand in", ESSAY)["tiny.ipynb"], ESSAY),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_otherwise_the_marker_is_sent_to_the_file(find, name, content, shown):
    found = find(book(BLANK) | {name: content})
    assert (found.answers, found.files) == ({}, [name])
    assert f"Look in {name}" in found.for_marker["padding"]
    assert shown in found.for_marker["padding"]


def test_another_version_of_a_file_is_another_answer(find):
    assert find({"a.pdf": b"%PDF-1"}).for_marker != find({"a.pdf": b"%PDF-2"}).for_marker


def test_two_different_answers_are_both_kept(find):
    found = find({"answers.md": f"{ASKED}First."} | book(f"{ASKED}Second."))
    assert found.answers == {"four_tests": "[answers.md]\nFirst.\n\n[tiny.ipynb]\nSecond."}


def test_a_question_that_is_now_skipped_still_ends_the_answer_above_it(find):
    text = f"{ASKED}{ESSAY}\n\n### padding\n\nA second answer, which nobody is to mark."
    for files in ({"answers.md": text}, book(text)):
        found = find(files, written={"four_tests": 2}, skipped_questions=["padding"])
        assert (found.for_marker, found.files) == ({"four_tests": ESSAY}, [])


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "=", "\ud800", DATA[:9]]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["data", "text", "image/png", "a"]), inner, max_size=2)
    ),
)


@settings(max_examples=100)
@given(JSON, JSON)
def test_odd_outputs_and_attachments_lose_no_answer(find, outputs, attachments):
    cell = {"cell_type": "markdown", "source": f"{ASKED}{ESSAY} ![](attachment:a)"}
    files = book(cell | {"attachments": attachments}, code("x = 1", outputs=outputs))
    assert ESSAY.encode() in find(files).answers["four_tests"].encode()
