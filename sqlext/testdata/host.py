"""Tests the loadable extension inside another program: host.py LIBRARY DATABASE."""

import os
import sqlite3
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

LIBRARY, DATABASE = sys.argv[1:]
PREDICT = "SELECT ballpark_predict('delivery', 'fp', fp, 'team', team) FROM history"


def connect() -> sqlite3.Connection:
    db = sqlite3.connect(DATABASE)
    db.enable_load_extension(True)
    db.load_extension(LIBRARY)
    return db


def predict_on_new_connection(_: int) -> list[tuple[float]]:
    with closing(connect()) as db:
        return db.execute(PREDICT).fetchall()


class Extension(unittest.TestCase):
    def setUp(self) -> None:
        self.db = connect()
        self.addCleanup(self.db.close)

    def test_formulas(self) -> None:
        band, hours = self.db.execute("SELECT smml_class(40,30,20,35,5), ucp_effort(6,10,15,9,0.81,0.84)").fetchone()
        self.assertEqual(band, "M1")
        self.assertAlmostEqual(hours, 4953.312)

    def test_grouped_fit_feeds_a_join(self) -> None:
        rows = self.db.execute("""
            WITH models AS (SELECT sector, ballpark_fit('auto', hours, 'fp', fp) AS model FROM history GROUP BY sector)
            SELECT name, round(ballpark_predict(model, 'fp', fp) / fp / 6) FROM backlog JOIN models USING (sector)""")
        self.assertEqual(dict(rows), {"Portal": 2, "Tills": 1, "Ledger": 2})

    def test_repeated_load_and_close_on_many_threads(self) -> None:
        expected = self.db.execute(PREDICT).fetchall()
        with ThreadPoolExecutor(8) as pool:
            for rows in pool.map(predict_on_new_connection, range(100)):
                self.assertEqual(rows, expected)

    def test_interrupted_fit(self) -> None:
        statements: list[str] = []

        def interrupt_while_fitting(statement: str) -> None:
            # A fit checks for an interrupt before it starts, and then as it runs.
            statements.append(statement)
            if statements.count("-- SELECT 1") == 2:
                self.db.interrupt()

        self.db.set_trace_callback(interrupt_while_fitting)
        with self.assertRaisesRegex(sqlite3.OperationalError, "interrupted"):
            self.db.execute("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
                SELECT ballpark_fit('effort-class', 1 + i % 7, 'a', i % 101, 'b', i % 89, 'c', i % 97) FROM n""")
        self.db.set_trace_callback(None)
        self.assertEqual(self.db.execute("SELECT size_class(350)").fetchone(), ("M2",))

    @unittest.skipUnless(hasattr(os, "fork"), "needs fork")
    def test_call_after_fork_is_an_error(self) -> None:
        unfinished = self.db.execute(PREDICT)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                self.check_child(unfinished)
                status = 0
            finally:
                os._exit(status)
        self.assertEqual(os.waitpid(child, 0)[1], 0)
        self.assertEqual(len(unfinished.fetchall()), 48)

    def check_child(self, unfinished: sqlite3.Cursor) -> None:
        for query in ("SELECT size_class(350)", "SELECT mae(1, 2)", "SELECT mae(1, 2) WHERE 0"):
            self.assertRaisesRegex(sqlite3.OperationalError, "forked", self.db.execute, query)
        self.assertRaisesRegex(sqlite3.OperationalError, "forked", connect)
        unfinished.close()
        self.db.close()


unittest.main(argv=sys.argv[:1])
