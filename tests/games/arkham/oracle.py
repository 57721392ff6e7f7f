"""Arkham's skill tests, worked out by following every order of draws. It shares no code and no data with the product.

`figures.jsonl` has each starting bag, and each side of each scenario card, model-made from two fan databases.
A token has:

- `value`, a number or "fail" or "succeed";
- `each` times a count, which is first halved if it has `half`, and then held within `min` and `max`. `per` names the
  first token that uses that count;
- `again`, and `cancels`;
- `if`: conditions that replace all that. `when` is a token that was drawn in the test, or names what players confirm.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor
from pathlib import Path

_LINES = [json.loads(line) for line in Path(__file__).with_name("figures.jsonl").read_text().splitlines()]
BAGS = {(each["campaign"], each["difficulty"]): each["tokens"].split() for each in _LINES if "tokens" in each}
CARDS = [each for each in _LINES if "values" in each]

_ALWAYS = {
    "auto_fail": {"value": "fail"},
    "bless": {"value": 2, "again": True},
    "curse": {"value": -2, "again": True},
    "frost": {"value": 0, "frost": True},
}


@dataclass
class Circumstances:
    values: dict
    counts: dict = field(default_factory=dict)
    confirmed: set = field(default_factory=set)
    elder_sign: int = 0
    committed: int = 0


def _line(token, now):
    if token == "elder_sign":
        return {"value": now.elder_sign}
    if token[-1].isdigit():
        return {"value": int(token)}
    line = _ALWAYS.get(token) or now.values.get(token, {"value": 0})
    return next((each for each in line.get("if", ()) if each["when"] in now.confirmed), line)


def _modifier(line, now):
    if "per" not in line:
        return line["value"]
    count = now.counts[line["per"]]
    if "half" in line:
        count = {"up": ceil, "down": floor}[line["half"]](count / 2)
    return line["value"] + line["each"] * min(max(count, line.get("min", 0)), line.get("max", count + 99))


def _after(drawn, now):
    """What these tokens come to, and whether the last calls for another."""
    lines = [_line(token, now) for token in drawn]
    frosts = sum(bool(line.get("frost")) for line in lines)
    met = any(each["when"] in drawn for line in lines for each in line.get("if", ()))
    if frosts > 1 or met or lines[-1]["value"] == "fail":
        return "fail", False
    if lines[-1]["value"] == "succeed":
        return "succeed", False
    lost = now.committed if any("cancels" in line for line in lines) else 0
    total = sum(_modifier(line, now) for line in lines) - frosts - lost
    return total, bool(lines[-1].get("again") or lines[-1].get("frost"))


def ending(drawn, now):
    return _after(drawn, now)[0]


def is_whole(drawn, now):
    """Whether a test draws just these tokens, in this order."""
    return [_after(drawn[:n], now)[1] for n in range(1, len(drawn) + 1)] == [True] * (len(drawn) - 1) + [False]


def endings(tokens, now):
    """The chance of each total, of "fail" and of "succeed". Chains with the same tokens out go on as one."""
    found, going = defaultdict(Fraction), {(): Fraction(1)}
    while going:
        further = defaultdict(Fraction)
        for drawn, chance in going.items():
            left = Counter(tokens) - Counter(drawn)
            for token, copies in left.items():
                result, again = _after((*drawn, token), now)
                share = chance * Fraction(copies, left.total())
                if again and left.total() > 1:
                    further[tuple(sorted((*drawn, token)))] += share
                else:
                    found[result] += share
        going = further
    assert sum(found.values()) == 1
    return found


def passes(result, skill, difficulty):
    return result == "succeed" if isinstance(result, str) else max(0, skill + result) >= difficulty


def chance_to_pass(found, skill, difficulty):
    return sum((chance for result, chance in found.items() if passes(result, skill, difficulty)), Fraction())
