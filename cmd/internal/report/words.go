package report

import (
	"fmt"
	"math"

	"github.com/ballpark-go/ballpark/core"
	"github.com/ballpark-go/ballpark/core/table"
)

// rangeHeaders name the figures of a range, for a reader who may not know percentiles.
var rangeHeaders = []string{"Low (P10)", "Even odds (P50)", "Plan on (P80)", "High (P90)"}

// rangeEntries returns the figures under rangeHeaders, which are blank where there is no estimate.
func rangeEntries(q *core.Quantiles) []table.Entry {
	entries := make([]table.Entry, len(rangeHeaders))
	if q != nil {
		for i, x := range []float64{q.P10, q.P50, q.P80, q.P90} {
			entries[i] = table.NumberEntry(x, table.Decimals(q.P50))
		}
	}
	return entries
}

func newBlock(tab, title string) *Block {
	return &Block{Tab: tab, Section: table.Section{Title: title}}
}

func (b *Block) say(format string, args ...any) {
	b.Lines = append(b.Lines, fmt.Sprintf(format, args...))
}

func (b *Block) addRow(name string, entries ...table.Entry) {
	b.Rows = append(b.Rows, append([]table.Entry{table.TextEntry(clip(name))}, entries...))
}

// amount writes a figure of the estimate with its unit.
func (f *facts) amount(x float64) string {
	if f.unit == "" {
		return table.AmountEntry(x).String()
	}
	return fmt.Sprint(table.AmountEntry(x), " ", f.unit)
}

func withUnit(label string, unit table.Unit) string {
	if unit == "" {
		return label
	}
	return fmt.Sprintf("%s (%s)", label, unit)
}

func count(n int) table.Entry { return table.NumberEntry(float64(n), 0) }

// projects writes "1 planned project" or "1,200 projects". A kind ends in a space.
func projects(n int, kind string) string {
	if n == 1 {
		return "1 " + kind + "project"
	}
	return fmt.Sprintf("%s %sprojects", count(n), kind)
}

func clip(text string) string {
	if runes := []rune(text); len(runes) > maxText {
		return string(runes[:maxText]) + "…"
	}
	return text
}

// thinned returns the places of at most maxPoints of n items, evenly spread, with both ends.
func thinned(n int) []int {
	places := make([]int, min(n, maxPoints))
	for i := range places {
		places[i] = int(math.Round(float64(i) * float64(n-1) / float64(max(len(places)-1, 1))))
	}
	return places
}

func (b *Block) sayIfThinned(n int) {
	if n > maxPoints {
		b.say("The chart shows %d of them, evenly spread by size.", maxPoints)
	}
}
