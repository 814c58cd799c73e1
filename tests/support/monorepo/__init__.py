"""A monorepo, and what the real tools printed in it."""

import subprocess
from pathlib import Path

import yaml

FOLDER = Path(__file__).parent
_SPEC = yaml.safe_load((FOLDER / "repository.yml").read_bytes())
FILES, JOBS = _SPEC["files"], _SPEC["jobs"]


def check_out(root):
    for path, text in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)


def job(name):
    """For a scenario."""
    output = (FOLDER / f"{name}.log").read_text().partition("##[endgroup]\n")[2].rpartition("##[error]")[0]
    return {"script": JOBS[name]["run"].strip(), "log": output}


def one_job():
    return {
        "files": FILES,
        "main": [{"jobs": {"api": "passed"}}],
        "pr": {"jobs": {"api": job("pytest-in-service")}, "diff": {"services/api/api/tax.py": _LOWERED}},
    }


def eleven_jobs():
    """Four new causes, a flake and an inherited failure."""
    failed = {f"api ({version})": job("pytest-in-service") for version in ("3.11", "3.12", "3.13", "3.14")}
    failed |= {f"web (node {version})": job("jest-in-package") for version in (20, 22)}
    failed |= {"till": job("go-build"), "rust": job("cargo-build"), "rust (beta)": job("cargo-build")}
    failed |= {"stock": job("go-test"), "admin": job("vitest")}
    base = dict.fromkeys(failed, "passed") | {"stock": job("go-test"), "admin": [job("vitest"), "passed"]}
    return one_job() | {"main": [{"jobs": base}], "pr": one_job()["pr"] | {"jobs": failed}}


_LOWERED = ' def rate(country):\n-    return {"DE": 19}[country]\n+    return {"DE": 19}[country.lower()]\n'
