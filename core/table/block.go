package table

import (
	"slices"
)

// block is a row of headers with the rows under it, which may be a register.
type block struct {
	*sheet
	top     int
	columns []int    // the user's columns in the grid, in order
	headers []string // of the whole grid row
	ours    []bool   // likewise
	roles   []Role   // what each of columns suggests
	width   int      // cells stored in the header row
	rows    []int

	recognised, asked    int  // columns with a role; columns that the user named
	hasEffort, hasSize   bool // with values
	hasResult            bool
	hasNames, hasAmounts bool // by the headers alone
}

func (b *block) left() int  { return b.columns[0] }
func (b *block) right() int { return b.columns[len(b.columns)-1] }

// role returns what the header of one of the block's grid columns suggests.
func (b *block) role(col int) Role { return b.roles[slices.Index(b.columns, col)] }

func (b *block) area() Rect {
	area := Rect{b.top, b.left(), b.top, b.right()}
	if len(b.rows) > 0 {
		area.Bottom = b.rows[len(b.rows)-1]
	}
	return area
}

// runs parts a header row into groups of columns, at the columns that are empty near it.
func (s *sheet) runs(top int) [][]int {
	const near = 20 // rows
	var runs [][]int
	var run []int
	for col := s.bounds.Left; col <= s.bounds.Right+1; col++ {
		used := col <= s.bounds.Right && (!s.grid.Cell(top, col).isBlank() || s.mergeAt(top-1, col).Bottom >= top)
		for row := top + 1; !used && col <= s.bounds.Right && row <= min(top+near, s.bounds.Bottom); row++ {
			used = !s.grid.Cell(row, col).isBlank()
		}
		if used {
			run = append(run, col)
		} else if run != nil && (!s.ranged || col > s.bounds.Right) {
			runs, run = append(runs, run), nil
		}
	}
	return runs
}

// blocksAt returns the blocks that a row heads, outside those already found.
func (s *sheet) blocksAt(top int, found []*block) []*block {
	taken := func(col int) bool {
		return slices.ContainsFunc(found, func(b *block) bool { return b.area().Contains(top, col) })
	}
	isFree := false
	for col, cell := range s.grid.Rows[top] {
		isFree = isFree || cell.Kind == Text && !taken(col) && !isNumber(cell)
	}
	if !isFree {
		return nil
	}
	var blocks []*block
	for _, run := range s.runs(top) {
		if slices.ContainsFunc(run, taken) || !s.isHeader(top, run) {
			continue
		}
		b := s.newBlock(top, run)
		if len(b.columns) == 0 || b.headsHeader() {
			continue
		}
		blocks = append(blocks, b)
	}
	if !slices.ContainsFunc(blocks, func(b *block) bool { return b.recognised+b.asked > 0 }) {
		return nil
	}
	var joined []*block
	for _, b := range blocks {
		b.findRows()
		if last := len(joined) - 1; last >= 0 && joined[last].continuesIn(b) {
			b = s.newBlock(top, slices.Concat(joined[last].columns, b.columns))
			b.findRows()
			joined = joined[:last]
		}
		joined = append(joined, b)
	}
	return joined
}

// isHeader reports whether a row holds more words than numbers in the given columns.
func (s *sheet) isHeader(row int, columns []int) bool {
	balance := 0
	for _, col := range columns {
		switch cell := s.grid.Cell(row, col); {
		case isNumber(cell), cell.Kind == Date:
			balance--
		case !cell.isBlank():
			balance++
		}
	}
	return balance > 0
}

func (s *sheet) newBlock(top int, columns []int) *block {
	b := &block{sheet: s, top: top, width: len(s.grid.Rows[top]), headers: s.headers(top, columns)}
	b.ours = findOurs(s.grid, b.headers)
	for _, col := range columns {
		if b.ours[col] {
			continue
		}
		role := readHeading(b.headers[col]).likeliest().role
		b.columns, b.roles = append(b.columns, col), append(b.roles, role)
		b.hasNames, b.hasAmounts = b.hasNames || role == Name, b.hasAmounts || role.in(measures) || role == Effort
		if role != "" {
			b.recognised++
		}
		if b.isAsked(col) {
			b.asked++
		}
	}
	return b
}

func (b *block) isAsked(col int) bool {
	return len(b.named) > 0 &&
		(slices.Contains(b.named, Key(b.headers[col])) || slices.Contains(b.named, Key(withoutBrackets(b.headers[col]))))
}

// headsHeader reports whether the block's row is a title or a row of groups, over the real header.
func (b *block) headsHeader() bool {
	next := b.nextFilled(b.top, b.left(), b.right())
	return next <= b.bounds.Bottom && b.namesAmounts(next) && !b.repeatsHeader(next)
}

// namesAmounts reports whether a row has no number, and names a column of numbers.
func (b *block) namesAmounts(row int) bool {
	cells := b.cells(row)
	return !slices.ContainsFunc(cells, isNumber) && !b.isFunction(row) && slices.ContainsFunc(cells, func(cell Cell) bool {
		if cell.Kind != Text {
			return false
		}
		meaning := readHeading(cell.Text).likeliest()
		return meaning.role.in(amounts) && !meaning.loose && !meaning.doubtful && !statusWords.knows(cell.Text) ||
			slices.Contains(b.named, Key(cell.Text))
	})
}

// isFunction reports whether a row is a function on a count sheet.
func (b *block) isFunction(row int) bool {
	for i, col := range b.columns {
		if b.roles[i] == FunctionType && functionWords.knows(b.grid.Cell(row, col).Text) {
			return true
		}
	}
	return false
}

// cells returns the stored cells of a row within the block.
func (b *block) cells(row int) []Cell {
	cells := b.grid.Rows[row]
	return cells[min(b.left(), len(cells)):min(b.right()+1, len(cells))]
}

// continuesIn reports whether the block beyond an empty column is more of this one, not a side table:
// it has other headers, and either the same rows or the effort that this one's sizes lack.
func (b *block) continuesIn(next *block) bool {
	for _, col := range next.columns {
		if key := Key(next.headers[col]); slices.ContainsFunc(b.columns, func(col int) bool { return Key(b.headers[col]) == key }) {
			return false
		}
	}
	bottom, nextBottom := b.area().Bottom, next.area().Bottom
	for _, role := range []Role{Effort, Name} {
		if role.in(b.roles) && role.in(next.roles) {
			return false
		}
	}
	if bottom == nextBottom {
		return true
	}
	return nextBottom < bottom && Effort.in(next.roles) && slices.ContainsFunc(b.roles, func(role Role) bool { return role.in(measures) }) &&
		(2*len(next.rows) > len(b.rows) || next.roles[0] != "" && !next.roles[0].in(labels))
}

// isRegister looks at what lies under the headers that were recognised.
func (b *block) isRegister() bool {
	headed, family := 0, company{}
	for i, col := range b.columns {
		if b.headers[col] != "" {
			headed++
		}
		role := b.roles[i]
		switch {
		case role == FunctionType:
			b.hasSize = b.hasSize || b.holds(col, func(cell Cell) bool { return functionWords.knows(cell.Text) })
		case role == Complexity:
			b.hasSize = b.hasSize || UseCase.in(b.roles)
		case !role.in(measures) && !role.in(results) && role != Estimate, !b.holds(col, holdsAmount):
		case role == Effort:
			b.hasEffort = true
		case role.in(measures):
			family[role] = !readHeading(b.headers[col]).likeliest().doubtful || role == Transactions && (UseCase.in(b.roles) || Name.in(b.roles))
		default:
			b.hasResult = true
		}
	}
	b.hasSize = b.hasSize || family.holds(measures...)
	isTitle := headed == 1 && len(b.columns) > 2
	return len(b.rows) > 0 && !isTitle && (b.hasEffort || b.hasSize || b.hasResult || b.asked > 0 || Effort.in(b.roles) && b.recognised > 1)
}

func holdsAmount(cell Cell) bool { return cell.Kind == Uncalculated || isNumber(cell) }

func (b *block) holds(col int, test func(Cell) bool) bool {
	return slices.ContainsFunc(b.rows, func(row int) bool { return test(b.grid.Cell(row, col)) })
}

// compareKind orders blocks by how much of a register they have.
func (b *block) compareKind(other *block) int {
	kind := func(b *block) []int {
		marks := []int{b.asked}
		for _, has := range []bool{!b.grid.Hidden, b.hasEffort && b.hasSize, b.hasEffort || b.hasSize} {
			if marks = append(marks, 0); has {
				marks[len(marks)-1] = 1
			}
		}
		return marks
	}
	return slices.Compare(kind(b), kind(other))
}

// outranks reports whether the other block is plainly not the register: of a lesser kind, or a
// summary with fewer columns and far fewer rows.
func (b *block) outranks(other *block) bool {
	return b.compareKind(other) > 0 || b.recognised > other.recognised && len(b.rows) >= 2*len(other.rows)
}

func (b *block) read(opts Options) (*Table, error) {
	columns, area := slices.Clone(b.columns), b.area()
	for col, ours := range b.ours {
		if ours {
			if columns = append(columns, col); col == area.Right+1 {
				area.Right++
			}
		}
	}
	slices.Sort(columns)
	t := &Table{Grid: b.grid, Area: area, GridRows: b.rows, found: b}
	if err := t.checkSlips(); err != nil {
		return nil, err
	}
	t.addColumns(columns, b.headers, b.ours)
	if err := t.read(opts, b.grid.Decimal); err != nil {
		return nil, err
	}
	if t.endsInTotals() {
		b.rows = b.rows[:len(b.rows)-1]
		return b.read(opts)
	}
	return t, nil
}
