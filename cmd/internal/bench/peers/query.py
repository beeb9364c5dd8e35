"""Time one query, with the extension and with two of its formulas as Python functions."""

import sqlite3
import sys
from bisect import bisect_right

from timing import report

LIMITS = (10, 30, 100, 300, 1000, 3000, 9000, 18000)
BANDS = ("XXS", "XS", "S", "M1", "M2", "L", "XL", "XXL", "XXXL")


def ucp_effort(simple: int, average: int, complex_: int, uaw: int, tcf: float, ecf: float) -> float:
    return (uaw + 5 * simple + 10 * average + 15 * complex_) * tcf * ecf * 20


def smml_class(ei: int, eo: int, eq: int, ilf: int, eif: int) -> str:
    return BANDS[bisect_right(LIMITS, ei + eo + eq + ilf + eif)]


def main(extension: str, database: str, query: str) -> None:
    db = sqlite3.connect(database)
    db.enable_load_extension(True)
    db.load_extension(extension)
    db.create_function("host_ucp_effort", 6, ucp_effort, deterministic=True)
    db.create_function("host_smml_class", 5, smml_class, deterministic=True)
    report(lambda: db.execute(query).fetchone()[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
