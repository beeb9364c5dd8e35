// Package engines has only tests: that printed SQL gives Go's figures on real engines. SQLite is
// always tested. The build tag "engines" adds DuckDB, PostgreSQL and Spark, which the tests start.
package engines
