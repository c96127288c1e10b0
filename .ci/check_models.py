"""Compares `carom info --json` with the expected.json of each folder.

usage: check_models.py CAROM FOLDER [FOLDER ...]
"""

from __future__ import annotations

import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

# Relative, for each field that a folder may expect.
TOLERANCES = {"triangles": 0.0, "min": 1e-6, "max": 1e-6, "area": 1e-4}


def is_close(expected: Any, got: Any, tolerance: float) -> bool:
    if isinstance(expected, list):
        return len(expected) == len(got) and all(is_close(e, g, tolerance) for e, g in zip(expected, got))
    return math.isclose(expected, got, rel_tol=tolerance)


def fault(carom: str, model: Path, expected: dict[str, Any]) -> str | None:
    """What is wrong with the command's result for `model`, if anything."""
    run = subprocess.run([carom, "info", str(model), "--json"], capture_output=True, text=True, timeout=60)
    if expected.get("error"):
        place = f"{model.name}, line {expected['line']}: " if "line" in expected else f"{model.name}: "
        holds = run.returncode == 1 and not run.stdout and place in run.stderr
    else:
        got = json.loads(run.stdout) if run.returncode == 0 else None
        holds = got is not None and all(is_close(value, got[key], TOLERANCES[key]) for key, value in expected.items())
    return None if holds else f"{model}: expected {expected}, got status {run.returncode}\n{run.stdout}{run.stderr}"


def main(carom: str, *folders: str) -> int:
    results = [
        fault(carom, Path(folder, name), expected)
        for folder in folders
        for name, expected in json.loads(Path(folder, "expected.json").read_text()).items()
    ]
    faults = [result for result in results if result]
    print(*faults, f"obj: {len(results) - len(faults)} of {len(results)} models hold", sep="\n")
    return 1 if faults or not results else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
