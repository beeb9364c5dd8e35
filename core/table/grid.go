package table

// Rect is a block of cells. Rows and columns count from zero, and all four edges are inside it.
type Rect struct {
	Top, Left, Bottom, Right int
}

// DefinedTable is a block that the file itself declares to be a table, as an Excel Table does.
type DefinedTable struct {
	Name       string
	Area       Rect // header and totals rows included
	TotalsRows int
}

// Grid is one sheet or text file as stored.
type Grid struct {
	File   string
	Sheet  string   // empty for a file that has no sheets
	Rows   [][]Cell // a row may be short or nil
	Merges []Rect
	Tables []DefinedTable
	Hidden bool
	Ours   []string // headers that the file records as written by Ballpark
}
