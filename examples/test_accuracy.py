"""A regression test for your own formulas. Run it with pytest, with paverify on the PATH."""
import csv
import io
import subprocess
from typing import Callable

Row = dict[str, float]


def my_map(row: Row) -> Row:
    """The code under test: F_in of the DMPA model. Put yours here."""
    r, p, q = row["r"], row["p"], row["q"]
    red, blue = row["rho_red"], row["rho_blue"]
    offset = (p + q) * row["delta"]
    x_red = row["theta_in"] + r * offset
    x_blue = 1 - row["theta_in"] + (1 - r) * offset
    y_red = row["theta_out"] + r * offset
    y_blue = 1 - row["theta_out"] + (1 - r) * offset

    def red_share(red_accepts: float, blue_accepts: float) -> float:
        return x_red * red_accepts / (x_red * red_accepts + x_blue * blue_accepts)

    to_newcomer = r * red_share(red, 1 - blue) + (1 - r) * red_share(1 - red, blue)
    to_old = red_share(y_red * red + y_blue * (1 - red), y_red * (1 - blue) + y_blue * blue)
    return {"F_in": q * r + p * to_newcomer + (1 - p - q) * to_old}


def judge(function: Callable[[Row], Row]) -> "subprocess.CompletedProcess[str]":
    """Runs the function on paverify's hard inputs, and has paverify judge the results."""
    cases = subprocess.check_output(["paverify", "accuracy", "dmpa", "--cases", "500"], text=True)
    inputs = [{name: float(text) for name, text in row.items()}
              for row in csv.DictReader(io.StringIO(cases))]
    results = [{**row, **function(row)} for row in inputs]
    table = io.StringIO()
    writer = csv.DictWriter(table, list(results[0]))
    writer.writeheader()
    writer.writerows(results)
    return subprocess.run(["paverify", "accuracy", "dmpa", "-"], input=table.getvalue(),
                          capture_output=True, text=True, check=False)


def test_my_map_is_right() -> None:
    result = judge(my_map)
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_slip_would_be_caught() -> None:
    result = judge(lambda row: my_map({**row, "theta_out": row["theta_in"]}))
    assert result.returncode == 1, result.stdout + result.stderr
