"""Builds the Go library into the package, so that a wheel carries it."""

import os
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel

CHECKOUT = Path(__file__).resolve().parent.parent


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        if not shutil.which("go") or not (CHECKOUT / "go.mod").exists():
            raise SystemExit("Building Throng takes Go, a C compiler and a whole checkout: or install a wheel.")
        library = Path(self.build_lib, "throng", "libthrong.so").resolve()
        command = ["go", "build", "-buildmode=c-shared", "-o", str(library), "./capi"]
        subprocess.run(command, cwd=CHECKOUT, env=os.environ | {"CGO_ENABLED": "1"}, check=True)
        library.with_suffix(".h").unlink()


class WithLibrary(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class AnyPython(bdist_wheel):
    """The library is loaded through ctypes, so a wheel is for one platform and any Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(distclass=WithLibrary, cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": AnyPython})
