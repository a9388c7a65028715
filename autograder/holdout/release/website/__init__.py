"""The course as a static website, built by Sphinx from a list of public files."""

import io
import json
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.console import strip_escape_sequences
from sphinx.util.docutils import docutils_namespace, patch_docutils

from holdout.course import Assignment, Course
from holdout.errors import HoldoutError
from holdout.files import write_atomically
from holdout.release.formulas import DOLLARS, font
from holdout.release.website.pages import source_files
from holdout.report.pages import templates

_WRITTEN = ".holdout-site.json"  # the files of the last build, which the next may replace
_SETTINGS = {
    "extensions": ["myst_parser", "holdout.release.website.extension"],
    "myst_enable_extensions": ["dollarmath"],
    **{f"myst_dmath_{name}": value for name, value in DOLLARS.items()},
    "myst_dmath_allow_labels": False,
    "myst_heading_anchors": 4,
    "highlight_language": "text",
    "smartquotes": False,  # it would turn --out into a dash
    "suppress_warnings": ["myst.header", "misc.highlighting_failure"],
    "html_theme": "furo",
    "html_math_renderer": "mathml",
    "html_css_files": ["reading.css", "site.css"],
    "html_static_path": ["_static"],
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # a page that is opened from disk may not fetch another
}


def write_site(
    course: Course,
    assignments: Sequence[Assignment],
    out: Path,
    progress: Callable[[int], Callable[[], None]],
) -> list[str]:
    """Write the site into `out`, and return the generator's warnings.

    `progress` is given the number of steps, and returns what to call after each.
    """
    with tempfile.TemporaryDirectory() as name:
        source, built = Path(name).resolve() / "source", Path(name).resolve() / "built"
        files = source_files(course, assignments)
        files["_static/reading.css"] = templates.get_template("reading.css").render()
        files["_static/site.css"] = Path(__file__).with_name("site.css").read_bytes()
        for path, content in files.items():
            write_atomically(source / path, content)
        steps = 2 * sum(path.endswith(".md") for path in files)  # to read a page, and to write it
        warnings = _build(source, built, course.settings.title, progress(steps))
        site = {
            path.relative_to(built).as_posix(): path.read_bytes()
            for path in sorted(built.rglob("*"))
            if path.is_file() and path.name not in (".buildinfo", "objects.inv")
        }
    pages = b"".join(content for path, content in site.items() if path.endswith(".html")).decode()
    formulas = "".join(re.findall(r"<math.*?</math>", pages, re.DOTALL))
    site["_static/math.woff"] = font(frozenset(formulas))
    site[".nojekyll"] = b""  # or else GitHub Pages leaves out _static
    _replace(out, site)
    return warnings


def _build(source: Path, built: Path, title: str, on_step: Callable[[], None]) -> list[str]:
    said = io.StringIO()
    settings = _SETTINGS | {"project": title, "html_title": title}
    with patch_docutils(), docutils_namespace():
        trees = source.with_name("trees")
        app = Sphinx(source, None, built, trees, "html", settings, status=None, warning=said)
        for event in ("doctree-read", "doctree-resolved"):
            app.connect(event, lambda *_: on_step())
        app.build()
    return strip_escape_sequences(said.getvalue()).replace(f"{source}/", "").splitlines()


def _replace(out: Path, site: dict[str, bytes]) -> None:
    """Replace the last build. Other files, such as a host's settings, are left alone."""
    record = out / _WRITTEN
    earlier = set(json.loads(record.read_bytes())) if record.exists() else set()
    if taken := [
        name for name in site if name not in earlier and site[name] and (out / name).exists()
    ]:
        raise HoldoutError(f"{out / taken[0]} is there already. Name an empty folder.")
    write_atomically(record, json.dumps(sorted({*earlier, *site})))
    for name, content in site.items():
        write_atomically(out / name, content)
    for name in earlier - site.keys():
        if (out / name).resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
    write_atomically(record, json.dumps(sorted(site)))
