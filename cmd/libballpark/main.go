//go:build loadable

// Libballpark is the loadable SQLite extension, whose entry point is in package sqlext.
// The Makefile builds it.
package main

import _ "github.com/ballpark-go/ballpark/sqlext"

func main() {}
