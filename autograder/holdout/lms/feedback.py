"""A zip of feedback pages, each named so that its LMS can tell the student."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable

from holdout.errors import first_few
from holdout.lms.records import FeedbackPage
from holdout.lms.vendor import Vendor
from holdout.lms.vendors import BY_HAND, VENDORS


def feedback_zip(pages: Iterable[FeedbackPage]) -> tuple[bytes | None, list[str]]:
    """Return the zip, if any page has a place in it, and a note of those that have none."""
    places: dict[tuple[Vendor, str], list[FeedbackPage]] = defaultdict(list)
    left_out: dict[Vendor, list[str]] = defaultdict(list)
    for page in pages:
        vendors = _vendors(page)
        named = ((vendor, name) for vendor in vendors if (name := vendor.feedback_name(page)))
        if place := next(named, None):
            places[place].append(page)
        else:
            left_out[vendors[0]].append(page.student.id)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for (vendor, name), (page, *others) in places.items():
            report = page.group_report if others and page.group_report else page.report
            archive.writestr(name, vendor.feedback_file(name, report))
    notes = [
        f"{vendor.no_feedback}. So there is none to upload for {first_few(ids, 10)}. Each one's "
        "page is in their folder."
        for vendor, ids in left_out.items()
    ]
    return content.getvalue() if places else None, notes


def _vendors(page: FeedbackPage) -> list[Vendor]:
    """Return where feedback might go: where the grades do, or else where the work came from."""
    systems = [attempt.system for attempt in reversed(page.attempts)]
    if page.listing:
        systems.insert(0, page.listing.system)
    return [VENDORS[system] for system in systems if system in VENDORS] or [BY_HAND]
