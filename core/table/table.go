package table

// Type is what a column's values are, decided for the column as a whole.
type Type string

// The types of column.
const (
	Empty    Type = "empty"
	Numeric  Type = "number"
	Rating   Type = "rating" // ordered words: very low is 1, nominal 3, extra high 6
	Category Type = "category"
	Dated    Type = "date"
)

// Column is one column of a register, with its values read.
type Column struct {
	Name string // the header, tidied, and unique in its table
	Role Role
	Unit Unit
	Type Type
	Ours bool // Ballpark wrote it

	// Numbers has a value for every row, whatever the type: NaN where there is no number.
	Numbers []float64
	// Texts has a value for every row of a Category or Rating column, and is nil for other types.
	// Spellings that differ only in case or spaces are made one, and "" is missing.
	Texts []string
	// Unreadable lists, in order, the rows of a Numeric, Rating or Dated column that hold something else.
	Unreadable []int
}

// Table is a register: one row a project.
type Table struct {
	Columns []*Column

	// Where the table lies in its grid. Column i of the table is column Area.Left+i of the grid.
	Grid     *Grid
	Area     Rect  // from the header row to the last project
	GridRows []int // the grid row of each project: blank and totals rows are passed over

	// Selected, unless nil, limits learning and output to the rows that are true.
	Selected []bool
	// Finished, unless nil, says which rows are done, in place of a status column.
	Finished []bool
}

// Len returns the number of projects.
func (t *Table) Len() int { return len(t.GridRows) }
