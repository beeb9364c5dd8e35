package table

import (
	"math"
	"slices"
	"strings"
	"sync"
)

// isSummary reports whether a row is labelled as a total or an average, and holds no other words.
func (b *block) isSummary(row int, shape rowShape, apart bool) bool {
	label := b.grid.Cell(row, shape.first).Text
	if !mayBeSummary(label) || slices.ContainsFunc(b.columns, func(col int) bool { return col != shape.first && b.isWord(row, col) }) {
		return false
	}
	words := splitWords(withoutBrackets(label))
	if len(words) == 0 {
		return false
	}
	meaning := summaryWords()[strings.Join(words, "")]
	if meaning == "" && parsePhrase(strings.Join(words[1:], " ")).unknown == 0 {
		meaning = summaryWords()[words[0]] // "Total hours"
	}
	isLabel := b.role(shape.first).in(labels)
	switch {
	case meaning == "total", meaning == "average" && isLabel:
		return true
	case meaning == "" && summaryWords()[words[0]] != "total" && summaryWords()[words[len(words)-1]] != "total":
		return false
	}
	// "Max" and "Total Rewards" may be projects, unless they lack the words that the last project has.
	return apart || (isLabel || meaning == "") && len(b.rows) > 0 && slices.ContainsFunc(b.columns, func(col int) bool {
		return col != shape.first && b.isWord(b.rows[len(b.rows)-1], col)
	})
}

// mayBeSummary is the quick test that every row gets: does its label start or end as a summary's might?
func mayBeSummary(label string) bool {
	label = strings.Trim(label, " *-=>[")
	return summaryStarts()[firstLetters(label)] || summaryStarts()[firstLetters(label[strings.LastIndexByte(label, ' ')+1:])]
}

func firstLetters(text string) string {
	return strings.ToLower(strings.TrimRight(text[:min(len(text), 4)], " :.(-"))
}

var summaryStarts = sync.OnceValue(func() map[string]bool {
	starts := map[string]bool{}
	for _, spellings := range entries(valuesFile, "summary row") {
		for spelling := range strings.SplitSeq(spellings, ", ") {
			starts[firstLetters(spelling)] = true
		}
	}
	return starts
})

// endsInTotals reports whether the last row sums up the others, though no label says so.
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
			if cell.isFormula() && !above.isFormula() {
				formulas++
			}
		}
	}
	// One sum may be chance, and so may several over two rows.
	addsUp := last > 2 && (sums > 1 && 2*sums >= numbers || sums == 1 && numbers == 1 && words == 0)
	return addsUp && words <= 1 || words == 0 && lacking > 0 && sums+formulas > 0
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
