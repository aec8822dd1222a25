import zipfile

import pytest

from fgeo_parser.datasets.generator import generate


@pytest.fixture(scope="session")
def generated():
    """Figures with their problems. Tests must not change them."""
    return [generate(seed) for seed in range(150)]


@pytest.fixture
def ggb(tmp_path):
    """A function that writes a .ggb from the XML of its construction. Points are given as keywords."""

    def write(body="", head="", name="figure.ggb", **points):
        elements = "".join(
            f'<element type="point" label="{label}"><show object="true" label="true"/>'
            f'<coords x="{x}" y="{y}" z="1"/></element>'
            for label, (x, y) in points.items()
        )
        xml = f'{head}<geogebra format="5.0"><construction>{elements}{body}</construction></geogebra>'
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("geogebra.xml", xml)
        return tmp_path / name

    return write
