"""Apply a formula with pandas, reading only its inputs, and write the side table that Ballpark writes."""

import sqlite3
import sys

import pandas as pd

WEIGHTS = {"ei": 7.2, "eo": 9.6, "eq": 5.6, "ilf": 8.0, "eif": 12.8}
FACTORS = {"effort": 1.0, "p10": 0.6, "p50": 1.0, "p80": 1.4, "p90": 1.7, "mean": 1.1}
LIMITS = (0, 10, 30, 100, 300, 1000, 3000, 9000, 18000, float("inf"))
BANDS = ("XXS", "XS", "S", "M1", "M2", "L", "XL", "XXL", "XXXL")


def main(path: str) -> None:
    with sqlite3.connect(path) as db:
        projects = pd.read_sql(f"SELECT id, status, fp, vaf, {', '.join(WEIGHTS)} FROM projects", db)
        hours = projects[list(WEIGHTS)] @ pd.Series(WEIGHTS) * projects["vaf"]
        estimates = projects[["id"]].assign(
            model="cfcw@72d0935d9564",
            size_class=pd.cut(projects["fp"], LIMITS, right=False, labels=BANDS),
            **{name: hours * factor for name, factor in FACTORS.items()},
            note=projects["status"].map({"Finished": "finished: estimated without its actual"}),
        )
        estimates.to_sql("estimates", db, index=False, dtype={"id": "TEXT PRIMARY KEY"})


if __name__ == "__main__":
    main(*sys.argv[1:])
