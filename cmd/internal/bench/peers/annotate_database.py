"""Apply a formula with pandas, reading only its inputs, and write five estimates to a side table."""

import sqlite3
import sys

import pandas as pd

WEIGHTS = {"ei": 7.2, "eo": 9.6, "eq": 5.6, "ilf": 8.0, "eif": 12.8}
FACTORS = {"p10": 0.6, "p50": 1.0, "p80": 1.4, "p90": 1.7, "mean": 1.1}


def main(path: str) -> None:
    with sqlite3.connect(path) as db:
        projects = pd.read_sql(f"SELECT id, vaf, {', '.join(WEIGHTS)} FROM projects", db)
        hours = projects[list(WEIGHTS)] @ pd.Series(WEIGHTS) * projects["vaf"]
        estimates = projects[["id"]].assign(**{name: hours * factor for name, factor in FACTORS.items()})
        estimates.to_sql("estimates", db, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
