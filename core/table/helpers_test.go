package table

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// gridOf builds a sheet from lines of cells parted by "|". Cells are text, as in a CSV file, except
// that "=" starts a formula's result and a lone "=" is a formula that gives "".
func gridOf(lines ...string) *Grid {
	grid := &Grid{File: "register.xlsx", Sheet: "Projects"}
	for _, line := range lines {
		var row []Cell
		for text := range strings.SplitSeq(line, "|") {
			cell := TextCell(text)
			if result, ok := strings.CutPrefix(text, "="); ok {
				cell = Cell{Kind: Text, Text: result}
				if x, ok := ParseNumber(result); ok {
					cell = NumberCell(x)
				}
				cell.Formula = true
			}
			row = append(row, cell)
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

func mustFind(tb testing.TB, grids ...*Grid) *Table {
	tb.Helper()
	found, err := Find(grids, Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

// describe lists a table's columns as name=role, with * for Ballpark's own.
func describe(t *Table) string {
	var parts []string
	for _, column := range t.Columns {
		if column.Ours {
			parts = append(parts, "*"+column.Name)
		} else {
			parts = append(parts, column.Name+"="+string(column.Role))
		}
	}
	return strings.Join(parts, "|")
}

func wantError(tb testing.TB, err error, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			tb.Errorf("error %v does not say %q", err, part)
		}
	}
}
