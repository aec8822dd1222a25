"""Derives the slim distribution from the full one, so that each dependency is declared once."""

import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
FULL = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


class WithoutTraining(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        project = FULL["project"]
        metadata["requires-python"] = project["requires-python"]
        metadata["scripts"] = project["scripts"]
        metadata["dependencies"] = [
            line for line in project["dependencies"] if Requirement(line).name not in self.config["training-packages"]
        ]
        metadata["optional-dependencies"] = {
            extra: [line.replace(f"{project['name']}[", f"{metadata['name']}[") for line in lines]
            for extra, lines in project["optional-dependencies"].items()
            if extra not in self.config["training-extras"]
        }


class SameFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a copy would hide the checkout
            return
        wheel = FULL["tool"]["hatch"]["build"]["targets"]["wheel"]
        places = {package: package for package in wheel["packages"]} | wheel["force-include"]
        build_data["force_include"] = {str(ROOT / source): target for source, target in places.items()}
