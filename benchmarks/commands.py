"""The command line: whole processes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from benchmarks.inputs import Inputs
from benchmarks.timing import Row, compare, timed

DDI = [sys.executable, "-m", "ddi_core"]


def run(inputs: Inputs) -> Iterator[Row]:
    def process(command: Callable[[], list[str]]) -> Callable[[], float]:
        def work() -> None:
            child = subprocess.run(command(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            if child.returncode not in (0, 1):
                raise RuntimeError(f"{child.args!r} failed")

        return timed(work)

    def ddi(arguments: Callable[[], list[str]]) -> Callable[[], float]:
        return process(lambda: DDI + arguments())

    pandas = "import pandas", process(lambda: [sys.executable, "-c", "import pandas"])
    yield compare("ddi check, 20 drugs", ddi(lambda: ["check", *inputs.lines(20)]), *pandas)
    yield compare(
        "ddi check, 100 drugs, JSON", ddi(lambda: ["check", *inputs.lines(100), "--format=json"]), *pandas
    )
    yield compare("ddi explain", ddi(lambda: ["explain", *inputs.drugs(2)]), *pandas)
    yield compare("ddi molecule", ddi(lambda: ["molecule", inputs.smiles()]), *pandas, 3)
    with tempfile.TemporaryDirectory() as folder:
        yield compare(
            "ddi predict, Parquet", ddi(lambda: ["predict", f"--out={folder}/all.parquet"]), *pandas, 1
        )
        small, large = (
            str(inputs.export(Path(folder) / f"{rows}.csv", rows)) for rows in (100_000, 1_000_000)
        )
        screens = ddi(lambda: ["screen", large]), "100,000 rows", ddi(lambda: ["screen", small])
        yield compare("ddi screen, 1,000,000 rows", *screens, 1) | {"Peak MB": _peak([*DDI, "screen", large])}


def _peak(command: list[str]) -> int:
    """Sampled, because the system's own peak includes the memory of the process that started it."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss)
            time.sleep(0.05)
    return peak >> 20
