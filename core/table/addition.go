package table

// Format says how a number is best shown.
type Format struct {
	Decimals int  // negative leaves it to the reader
	Percent  bool // the number is a fraction
}

// Addition is a column to write beside a register. It replaces Ballpark's earlier column of that name.
type Addition struct {
	Name     string
	Cells    []Cell // one for each row of the table
	Format   Format
	Formulas []string // spreadsheet formulas, with no "=", whose results are Cells; nil or "" for none
}

// Entry is one cell of a summary.
type Entry struct {
	Cell
	Format Format
	Name   string // a workbook name to define for this cell, so that formulas can refer to it
}

// Section is one block of a summary, for the terminal and the summary sheet alike.
type Section struct {
	Title  string
	Lines  []string // sentences, shown before the rows
	Header []string
	Rows   [][]Entry
}
