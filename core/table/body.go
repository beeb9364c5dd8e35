package table

import (
	"math"
	"slices"
	"strings"
)

// findRows collects the block's projects. It passes over blank, totals and note rows and repeats of
// the header, and stops at another table.
func (b *block) findRows() {
	b.rows = make([]int, 0, b.bounds.Bottom-b.top)
	bottom, declared := b.declaredRows()
	apart := false // a blank or totals row lies between this row and the last project
	for row := b.top + 1; row <= bottom; row++ {
		switch shape := b.shape(row); {
		case shape.filled == 0:
			apart = len(b.rows) > 0
		case shape.numbers == 0 && b.repeatsHeader(row):
		case shape.numbers == 0 && shape.filled > 1 && row > declared && b.startsTable(row, apart):
			return
		case b.isSummary(row, shape, apart):
			apart = true
		case row > declared && b.isNote(row, shape, apart):
		default:
			b.rows, apart = append(b.rows, row), false
		}
	}
}

// declaredRows returns the last row that could be a project, and the last that an Excel Table says is one.
func (b *block) declaredRows() (bottom, declared int) {
	for _, defined := range b.grid.Tables {
		if defined.Area.Top == b.top && defined.Area.Left <= b.right() && b.left() <= defined.Area.Right {
			declared = defined.Area.Bottom - defined.TotalsRows
			if defined.TotalsRows > 0 {
				return min(declared, b.bounds.Bottom), declared
			}
		}
	}
	return b.bounds.Bottom, declared
}

// rowShape is what a row holds, as far as is needed to tell a project from other rows.
type rowShape struct {
	filled, numbers, texts int
	first                  int // the grid column of the first filled cell
}

// shape counts a row's cells, and stops as soon as they are plainly a project's.
func (b *block) shape(row int) rowShape {
	var shape rowShape
	cells, entered := b.grid.Rows[row], false
	for _, col := range b.columns {
		if col >= len(cells) || entered && shape.numbers > 0 && shape.filled > 3 {
			break
		}
		cell := &cells[col]
		if cell.isBlank() {
			continue
		}
		if shape.filled++; shape.filled == 1 {
			shape.first = col
		}
		if cell.Kind != Text || isDigit(cell.Text[0]) && isNumber(*cell) || !isLetter(cell.Text[0]) && isNumber(*cell) {
			shape.numbers++
		} else {
			shape.texts++
		}
		// Formulas filled down in advance give "", 0 or an error.
		entered = entered || !cell.Formula && cell.Kind != Uncalculated || cell.Number != 0 || cell.Kind == Text
	}
	if !entered {
		return rowShape{}
	}
	return shape
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (b *block) repeatsHeader(row int) bool {
	return !slices.ContainsFunc(b.columns, func(col int) bool {
		return Key(b.grid.Cell(row, col).String()) != Key(b.headers[col])
	})
}

// startsTable reports whether a row of words is the header of another table.
func (b *block) startsTable(row int, apart bool) bool {
	return (apart || len(b.rows) == 0) && b.namesAmounts(row) || apart && b.misfits(row) > 1
}

// misfits counts a row's words in columns where the last project has numbers.
func (b *block) misfits(row int) int {
	misfits := 0
	for _, col := range b.columns {
		if isNumber(b.grid.Cell(b.rows[len(b.rows)-1], col)) && readCell(b.grid.Cell(row, col)).kind == Text {
			misfits++
		}
	}
	return misfits
}

// isSummary reports whether a row is labelled as a total or an average, and holds only numbers besides.
func (b *block) isSummary(row int, shape rowShape, apart bool) bool {
	label := b.grid.Cell(row, shape.first).Text
	if shape.texts == 0 || !mayBeSummary(label) {
		return false
	}
	for _, col := range b.columns {
		if col != shape.first && readCell(b.grid.Cell(row, col)).kind == Text {
			return false
		}
	}
	words := splitWords(withoutBrackets(label))
	switch meaning := summaryWords()[strings.Join(words, "")]; {
	case meaning == "total":
		return true
	case meaning == "statistic" && (apart || b.roles[slices.Index(b.columns, shape.first)].in(labels)):
		return true
	case meaning == "" && summaryWords()[words[0]] == "total" && parsePhrase(strings.Join(words[1:], " ")).unknown == 0:
		return true
	}
	// "Total Rewards" may be a project: a summary lacks words that projects have.
	return apart || len(b.rows) > 0 && slices.ContainsFunc(b.columns, func(col int) bool {
		return b.grid.Cell(row, col).isBlank() && readCell(b.grid.Cell(b.rows[len(b.rows)-1], col)).kind == Text
	})
}

// mayBeSummary reports whether a label starts or ends with a word such as "total". It is asked of every row.
func mayBeSummary(label string) bool {
	if label == "" || isDigit(label[len(label)-1]) && !strings.Contains(label, " ") {
		return false
	}
	words := splitWords(withoutBrackets(label))
	return len(words) > 0 && (summaryWords()[words[0]] != "" || summaryWords()[words[len(words)-1]] == "total" ||
		summaryWords()[strings.Join(words, "")] != "")
}

// isNote reports whether a row is a remark, a heading or a labelled figure.
func (b *block) isNote(row int, shape rowShape, apart bool) bool {
	if len(b.columns) == 1 || shape.filled > 1 && !apart {
		return false
	}
	label := strings.TrimSpace(b.grid.Cell(row, shape.first).Text)
	if shape.filled == 1 {
		if shape.texts == 0 {
			return apart && !b.roles[slices.Index(b.columns, shape.first)].in(measures)
		}
		isName := b.roles[slices.Index(b.columns, shape.first)] == Name
		return apart || strings.Contains(label, ":") || strings.ContainsAny(label[:1], "*#(") || !isName && strings.Count(label, " ") >= 2 ||
			b.mergeAt(row, shape.first).Right > shape.first
	}
	filled := b.filled(row, b.left(), b.right())
	if strings.HasSuffix(label, ":") || filled <= 3 && b.misfits(row) > 0 {
		return true
	}
	if 2*filled > len(b.columns) {
		return false
	}
	if role, _ := Recognise(label); role.in(amounts) || role == Outcome {
		return true
	}
	for i, col := range b.columns {
		if b.roles[i].in(measures) && isNumber(b.grid.Cell(row, col)) {
			return false
		}
	}
	return filled <= 3
}

// endsInTotals reports whether the last row is an unlabelled summary of the others: its numbers are
// their sums, or it has no words and its numbers are formulas under typed values.
func (t *Table) endsInTotals() bool {
	last := t.Len() - 1
	if last < 2 {
		return false
	}
	var numbers, sums, formulas, words, lacking int
	for col, column := range t.Columns {
		cell, above := t.Cell(last, col), t.Cell(last-1, col)
		switch x := column.Numbers[last]; {
		case column.Ours:
		case cell.isBlank():
			if !above.isBlank() && (column.Role.in(labels) || column.Type != Numeric) {
				lacking++
			}
		case math.IsNaN(x) && cell.Kind != Uncalculated, column.Type != Numeric:
			words++
		default:
			numbers++
			if isSum(x, column.Numbers[:last]) {
				sums++
			}
			if (cell.Formula || cell.Kind == Uncalculated) && !above.Formula && above.Kind != Uncalculated {
				formulas++
			}
		}
	}
	if words > 0 {
		return words == 1 && sums >= 2 && sums == numbers && last > 3 && mayBeSummary(t.Cell(last, 0).Text)
	}
	return lacking > 0 && sums+formulas > 0 || formulas > 1 || last > 2 && sums > 0 && 2*sums >= numbers && (sums > 1 || numbers == 1)
}

// isSum reports whether total is the sum of two or more of the values, give or take their rounding.
func isSum(total float64, values []float64) bool {
	sum, terms := 0.0, 0
	for _, x := range values {
		if x != 0 && !math.IsNaN(x) {
			sum, terms = sum+x, terms+1
		}
	}
	return terms >= 2 && math.Abs(sum-total) <= 1e-3*math.Abs(total)
}
