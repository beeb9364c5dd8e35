package table

import (
	"math"
	"slices"
)

// markPhases takes as outcomes the columns beside the effort that add up to it, whatever their
// headers: "Analysis", "Build" and "Test" are the answer in parts.
func (t *Table) markPhases() {
	for _, col := range t.WithRole(Effort) {
		left := slices.Clone(t.Columns[:col])
		slices.Reverse(left)
		for _, side := range [][]*Column{left, t.Columns[col+1:]} {
			for _, phase := range side[:phasesOf(t.Columns[col], side)] {
				if !phase.mapped {
					phase.Role = Outcome
				}
			}
		}
	}
}

// phasesOf returns how many of the columns, from the first on, add up to the total in most of its rows, or 0.
func phasesOf(total *Column, columns []*Column) int {
	const fewestRows, mostPhases = 3, 20
	rest := slices.Clone(total.Numbers)
	for i, column := range columns[:min(len(columns), mostPhases)] {
		if column.Type != Numeric && column.Type != Empty || column.Role != "" && column.Role != Outcome || column.Ours {
			break
		}
		rows, matches := 0, 0
		for row, whole := range total.Numbers {
			if column.Numbers[row] > 0 {
				rest[row] -= column.Numbers[row]
			}
			if whole > 0 {
				rows++
				if math.Abs(rest[row]) <= 0.005*whole {
					matches++
				}
			}
		}
		if i > 0 && matches >= fewestRows && 2*matches > rows {
			return i + 1
		}
	}
	return 0
}
