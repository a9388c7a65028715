"""The style sheet, the scripts and the font. No page loads anything from another site."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Response

from holdout.files import digest
from holdout.release.formulas import font_file
from holdout.report.pages import templates
from holdout.server.guards import found

router = APIRouter()
STATIC = Path(__file__).with_name("static")


@cache
def _assets() -> dict[str, tuple[bytes, str]]:
    shared = [templates.get_template(name).render() for name in ("page.css", "reading.css")]
    own = (STATIC / "site.css").read_text(encoding="utf-8")
    return {
        "site.css": ("\n".join([*shared, own]).encode(), "text/css"),
        "math.ttf": (font_file().read_bytes(), "font/ttf"),
        **{path.name: (path.read_bytes(), "text/javascript") for path in STATIC.glob("*.js")},
    }


@cache
def address(name: str) -> str:
    """Return an address that changes with the content, which a browser may therefore keep."""
    return f"/static/{name}?v={digest(_assets()[name][0])[:10]}"


@router.get("/static/{name}")
def asset(name: str) -> Response:
    content, media_type = found(_assets().get(name))
    return Response(content, headers={"Cache-Control": "max-age=86400"}, media_type=media_type)
