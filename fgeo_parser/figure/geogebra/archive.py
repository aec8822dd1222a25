"""Opening a .ggb from a stranger. Nothing is extracted, no entity is expanded and no script is run."""

import os
import zipfile
import zlib
from pathlib import Path

from lxml import etree

from fgeo_parser.errors import InputError

MAX_XML_BYTES = 8 * 2**20
MAX_FILE_BYTES = 64 * 2**20
MEMBER = "geogebra.xml"


def is_ggb(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and Path(path).suffix.lower() == ".ggb"


def read_xml(path: str | os.PathLike[str]) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    data = _member(Path(path).expanduser())
    refusal = InputError(f"{path} declares XML entities or a document type, which GeoGebra never writes.")
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if b"<!ENTITY" in data:
            raise refusal from error
        raise InputError(f"The {MEMBER} in {path} is not valid XML: {error.msg}.") from error
    if root.getroottree().docinfo.doctype:
        raise refusal
    if root.tag != "geogebra" or root.find("construction") is None:
        raise InputError(f"The {MEMBER} in {path} holds no GeoGebra construction.")
    return root


def _member(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
        with zipfile.ZipFile(path) as archive:
            # Someone who unpacks a file and zips the folder again puts the XML one level down.
            names = [name for name in archive.namelist() if name.rpartition("/")[2] == MEMBER]
            if MEMBER not in names and len(names) != 1:
                raise InputError(f"{path} is a zip archive with no {MEMBER}, so it is not a GeoGebra file.")
            member = archive.getinfo(min(names, key=len))
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the rest unpack without bound
                raise InputError(f"{path} is compressed in a way that GeoGebra does not use. Save it from GeoGebra.")
            with archive.open(member) as file:
                data = file.read(MAX_XML_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not a GeoGebra file: it is no zip archive, or a damaged one.") from error
    except RuntimeError as error:
        raise InputError(f"{path} is encrypted, or packed in a way that GeoGebra does not use.") from error
    if len(data) > MAX_XML_BYTES:
        raise InputError(f"The {MEMBER} in {path} unpacks to more than the limit of {MAX_XML_BYTES >> 20} MiB.")
    return data
