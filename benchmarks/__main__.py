"""Runs every benchmark, or those named, and prints a Markdown table. Exits with 1 if a target is missed."""

import sys

from benchmarks import (
    bag,
    growth,
    history,
    live,
    opening,
    own,
    paint,
    printing,
    randomiser,
    setups,
    shelves,
    static_site,
)

BENCHMARKS = {
    "setup": setups.api,
    "roll": setups.roll,
    "opening": opening.opening,
    "randomiser": randomiser.rolls,
    "randomiser-page": opening.randomiser,
    "german": opening.german,
    "paint": paint.paint,
    "taps": live.taps,
    "bag": bag.taps,
    "log": growth.log,
    "stored": growth.stored,
    "own": own.content,
    "history": history.importing,
    "shelves": shelves.shelves,
    "sheet": printing.sheet,
    "printing": printing.beside_taps,
    "command": setups.command,
    "first-visit": static_site.first_visit,
    "site": static_site.site,
}

names = sys.argv[1:] or list(BENCHMARKS)
if not set(names) <= set(BENCHMARKS):
    sys.exit(f"Choose from: {', '.join(BENCHMARKS)}.")
print("| Work | Time | Baseline | Ratio | Target | Result | Note |\n|---|---|---|---|---|---|---|")
missed = False
for name in names:
    for row in BENCHMARKS[name]():
        print(row, flush=True)
        missed |= not row.holds
sys.exit(missed)
