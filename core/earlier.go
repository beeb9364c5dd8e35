package core

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/core/table"
)

// quotedQuantiles are those that people commit to.
var quotedQuantiles = [2]float64{0.5, 0.8}

func quotedLabel(p float64) string { return "quoted " + QuantileName(p) }

// earlierRun is where an earlier run's figures stand in a register.
type earlierRun struct {
	note            int
	figures, quoted [2]int // for each of quotedQuantiles
	hasQuotes       bool
}

func ourColumn(t *table.Table, label string) int {
	key := table.Key(prefix + label)
	return slices.IndexFunc(t.Columns, func(c *table.Column) bool { return c.Ours && table.Key(c.Name) == key })
}

func (a *Annotator) findEarlierRun(t *table.Table) earlierRun {
	e := earlierRun{note: ourColumn(t, noteLabel)}
	for i, p := range quotedQuantiles {
		e.figures[i], e.quoted[i] = ourColumn(t, a.model.Label+" "+QuantileName(p)), ourColumn(t, quotedLabel(p))
		e.hasQuotes = e.hasQuotes || e.quoted[i] != none
	}
	e.hasQuotes = e.hasQuotes || a.opts.Streamed && e.note != none && a.layout.target != none
	if e.note != none && !e.hasQuotes {
		for row, s := range a.layout.standings(t) {
			quotes := e.quotes(t, row, s.state)
			e.hasQuotes = e.hasQuotes || quotes[0] > 0 || quotes[1] > 0
		}
	}
	return e
}

// quotes returns the figures that a row was last given while it was open. Once kept, they stay.
func (e *earlierRun) quotes(t *table.Table, row int, state State) [2]float64 {
	read := func(columns [2]int) (figures [2]float64) {
		for i, at := range columns {
			if figures[i] = math.NaN(); at != none {
				figures[i] = t.Columns[at].Numbers[row]
			}
		}
		return figures
	}
	kept := read(e.quoted)
	if kept[0] > 0 || kept[1] > 0 || state != Finished || e.note == none || strings.Contains(t.Cell(row, e.note).Text, heldOutNote) {
		return kept
	}
	return read(e.figures)
}

// estimateColumn matches the columns that hold estimates, as against those added by an expression.
var estimateColumn = regexp.MustCompile(`^ballpark_(size|effort|chance|similar|kloc|.*_(p[0-9_]+|mean|class))$`)

var quantileColumn = regexp.MustCompile(`_(p[0-9_]+|mean)$`)

// withEarlier links each output to its column from an earlier run, and adds a blank output for each
// earlier estimate that this run does not give, so that no stale figure is left standing.
func withEarlier(t *table.Table, outputs []output) []output {
	for i := range outputs {
		outputs[i].earlier = ourColumn(t, strings.TrimPrefix(outputs[i].name, prefix))
	}
	for at, column := range t.Columns {
		given := slices.ContainsFunc(outputs, func(out output) bool { return out.earlier == at })
		ownFigure := column.Ours && slices.ContainsFunc(t.Columns, func(c *table.Column) bool { return table.Key(c.Name) == table.Key(column.Name+" mean") })
		if column.Ours && !given && (ownFigure || estimateColumn.MatchString(table.SnakeCase(column.Name))) {
			outputs = append(outputs, output{name: column.Name, earlier: at, cell: func(*result) table.Cell { return table.Cell{} }})
		}
	}
	return outputs
}

// followsEstimates reports whether a column, of formulas or to the right of an earlier estimate, is
// about a fixed multiple of it. As an input it would bring each project's actual back by way of the others.
func followsEstimates(t *table.Table, at int) bool {
	const slack = 0.01 // allows for rounding
	column := t.Columns[at]
	if column.Type != table.Numeric || column.Role != "" && column.Role != table.Estimate {
		return false
	}
	return slices.ContainsFunc(t.Columns, func(ours *table.Column) bool {
		if !ours.Ours || ours.Type != table.Numeric || !quantileColumn.MatchString(table.SnakeCase(ours.Name)) {
			return false
		}
		var ratios []float64
		for row, x := range column.Numbers {
			if ratio := x / ours.Numbers[row]; ratio > 0 && (column.At > ours.At || t.Cell(row, at).Formula) {
				ratios = append(ratios, ratio)
			}
		}
		return len(ratios) >= leastMatches && logSpread(ratios) < slack
	})
}

// earlierCell returns what an earlier run wrote, as the kind of value that it was.
func earlierCell(t *table.Table, row, at int) table.Cell {
	if t.Columns[at].Type == table.Numeric {
		return table.NumberCell(t.Columns[at].Numbers[row])
	}
	return table.TextCell(t.Cell(row, at).String())
}
