#!/usr/bin/env python3
"""Measure this machine, and write everything in results/ again. Run it with nothing else running.

It needs matplotlib. With no argument it makes every part, which takes two cores about two hours.
The reports of other CPUs stay, and `comparison` only redraws them.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import matplotlib.pyplot as plt

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results"
SIZES = {"search": "12..17", "split": "12..20"}


def nqueens(arguments: str) -> str:
    command = [str(ROOT / "target/release/nqueens"), *arguments.split()]
    return subprocess.run(command, cwd=RESULTS, check=True, stdout=subprocess.PIPE, text=True).stdout


def save(name: str, text: str) -> str:
    (RESULTS / name).write_text(text, encoding="utf-8")
    return text


def machine() -> dict[str, str]:
    lines = nqueens("info").splitlines()
    return {name: value.strip() for name, _, value in (line.partition("  ") for line in lines)}


def time_by_n() -> None:
    facts = machine()
    save("machine.txt", nqueens("info"))
    figure, axes = plt.subplots(figsize=(7.2, 4.4), layout="constrained")
    for (engine, sizes), colour in zip(SIZES.items(), ["#c2571a", "#1f5fbf"], strict=True):
        for path, dashes in zip(facts["all paths"].split(", "), ["-", "--", ":"], strict=False):
            output = nqueens(f"{sizes} --engine {engine} --simd {path} --threads 1 --format json")
            rows = json.loads(save(f"time-{engine}-{path}.json", output))["results"]
            n, seconds = [row["n"] for row in rows], [row["seconds"] for row in rows]
            axes.semilogy(n, seconds, dashes, marker="o", color=colour, label=f"{engine}, {path}")
    axes.set(xlabel="N", ylabel="seconds on one thread")
    axes.set_title(facts["CPU"], parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend()
    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": "nqueens"}):
        figure.savefig(RESULTS / "time-by-n.svg", metadata={"Date": None})


def scaling() -> None:
    cpu = "-".join(re.findall("[a-z0-9]+", machine()["CPU"].lower()))
    for engine in SIZES:
        nqueens(f"bench --engine {engine} --output machines/{cpu}.{engine}.json")


def comparison() -> None:
    for engine in SIZES:
        paths = sorted(RESULTS.glob(f"machines/*.{engine}.json"))
        reports = " ".join(f"machines/{path.name}" for path in paths)
        nqueens(f"bench --load {reports} --output machines/{engine}.md --plot machines/{engine}.svg")


def simulations() -> None:
    for engine in SIZES:
        save(f"simulated-{engine}.txt", nqueens(f"bench --engine {engine} --simulate 16,64,256"))


def estimates() -> None:
    save("estimates.json", nqueens("22..28 --estimate-for 10s --threads 1 --format json"))


def counts() -> None:
    save("count-17-to-21.json", nqueens("17..21 --unique --format json"))


def squares() -> None:
    save("by-column-20-to-22.json", nqueens("20..22 --by-column --format json"))
    nqueens("18 --by-square --plot by-square-18.svg")


def largest_counts() -> None:
    for n in [22, 23]:
        save(f"count-{n}.json", nqueens(f"{n} --format json"))
    for name, count in {"by-column-23": "23 --by-column", "count-24": "24"}.items():
        save(f"{name}.json", nqueens(f"{count} --checkpoint ../target/{name}.ckpt --format json"))
        (ROOT / f"target/{name}.ckpt").unlink()


def approximations() -> None:
    errors = {"24..28": 0.04, "29": 0.01, "30..32": 0.04, "50": 0.1, "100": 0.2, "1000": 2}
    runs = [f"approx {sizes} --error {percent}% --seed 1 --format json" for sizes, percent in errors.items()]
    rows = [row for run in runs for row in json.loads(nqueens(run))["results"]]
    save("approximations.json", json.dumps({"results": rows}, indent=2) + "\n")


def main() -> None:
    every_part: list[Callable[[], None]]
    every_part = [time_by_n, scaling, comparison, simulations, estimates, counts, squares, largest_counts]
    every_part.append(approximations)
    parts = {part.__name__: part for part in every_part}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(parts)}")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
