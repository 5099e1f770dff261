"""The wheel is built from patterns in pyproject.toml, and an editable install would hide a gap in them."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
TOPS = [ROOT / folder for folder in SETUP["package-dir"].values()]
FILES = {path for top in TOPS for path in top.rglob("*") if path.is_file() and "__pycache__" not in path.parts}
PACKAGES = {path.parent for path in FILES if path.suffix == ".py"}


def test_every_file_that_is_not_python_ships():
    shipped = {path for package in PACKAGES for pattern in SETUP["package-data"]["*"] for path in package.glob(pattern)}
    assert {path for path in FILES if path.suffix != ".py"} == shipped
    assert {top / "py.typed" for top in TOPS if top.name != "samples"} <= shipped


def test_a_built_wheel_holds_the_samples(tmp_path):
    for top in TOPS:
        shutil.copytree(top, tmp_path / top.name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, tmp_path)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True, capture_output=True)

    with zipfile.ZipFile(next((tmp_path / "dist").iterdir())) as wheel:
        held = set(wheel.namelist())
    samples = {f"shieldlog/samples/{path.name}" for path in FILES if path.parent == ROOT / "samples"}
    assert "shieldlog/samples/5e-party.csv" in samples
    assert samples <= held
