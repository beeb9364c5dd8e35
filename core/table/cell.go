// Package table finds a register in a grid of cells, and says what its headers and values mean.
// Workbooks, CSV, ARFF and SQL rows are all read this one way.
package table

import "math"

// Kind is what a file stores in a cell.
type Kind uint8

// The kinds of cell.
const (
	Blank        Kind = iota
	Number            // in Cell.Number
	Text              // in Cell.Text; it may spell a number
	Bool              // 0 or 1 in Cell.Number
	Date              // days since 1970-01-01 in Cell.Number
	Error             // a spreadsheet error, such as #N/A, in Cell.Text
	Uncalculated      // a formula whose result is neither stored nor calculable
)

// Cell is one stored value.
type Cell struct {
	Text    string
	Number  float64
	Kind    Kind
	Formula bool // the value is a formula's result
}

// NumberCell returns a cell that holds x, or a blank one for NaN.
func NumberCell(x float64) Cell {
	if math.IsNaN(x) {
		return Cell{}
	}
	return Cell{Kind: Number, Number: x}
}

// TextCell returns a cell that holds s, or a blank one for "".
func TextCell(s string) Cell {
	if s == "" {
		return Cell{}
	}
	return Cell{Kind: Text, Text: s}
}
