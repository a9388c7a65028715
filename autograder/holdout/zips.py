"""Writing a zip, with the same bytes for the same content, and reading one of our own."""

import io
import zipfile

_COMPRESSED = (".npz", ".tools", ".whl")


def zipped(files: dict[str, bytes | str]) -> bytes:
    """Zip files by name. One that starts with a shebang is made executable."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, body in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if body[:2] in ("#!", b"#!") else 0o100644) << 16
            method = zipfile.ZIP_STORED if name.endswith(_COMPRESSED) else zipfile.ZIP_DEFLATED
            archive.writestr(entry, body, method, 3)
    return content.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
