package core

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

const (
	// giveawaySample bounds the rows that are looked at. Histories are in an order that is as good as random.
	giveawaySample = 300
	// sumSample and mostParts bound the search for columns that add up to the target.
	sumSample = 24
	mostParts = 8
	// tolerance is how near two values are to be the same, and leastMatches the fewest rows that prove it.
	tolerance    = 1e-3
	leastMatches = 5
)

// giveaways returns, for each input, how it gives the target away, or "". Correlation cannot tell
// such a column from a good one; arithmetic that holds too exactly can.
func giveaways(history model.Data, trusted []bool) []string {
	n := min(len(history.Rows), giveawaySample)
	reasons := make([]string, len(history.Inputs))
	if n < leastMatches || history.Classes != nil {
		return reasons
	}
	target, columns := history.Target[:n], make([][]float64, len(history.Inputs))
	var size []float64
	for i, input := range history.Inputs {
		if input.Type != table.Numeric {
			continue
		}
		columns[i] = make([]float64, n)
		for row := range n {
			columns[i][row] = history.Rows[row][i]
		}
		if input.Main {
			size = columns[i]
		}
	}
	for i, x := range columns {
		switch {
		case x == nil || trusted[i]:
		case isMultiple(target, x):
			reasons[i] = "gives the target away: it is a fixed multiple of it"
		case size != nil && !history.Inputs[i].Main && isRate(target, x, size):
			reasons[i] = "gives the target away: it is the target for each unit of size"
		}
	}
	for _, parts := range summands(target, columns) {
		for _, i := range parts {
			if !trusted[i] && !history.Inputs[i].Main && reasons[i] == "" {
				other := parts[0]
				if other == i {
					other = parts[1]
				}
				reasons[i] = fmt.Sprintf("gives the target away, in a sum or difference with %s", history.Inputs[other].Name)
			}
		}
	}
	return reasons
}

func enoughMatches(rows int) int { return max(leastMatches, (rows+2)/3) }

// isMultiple reports whether target / x is one constant in a third of the rows.
func isMultiple(target, x []float64) bool {
	type pair struct{ ratio, x float64 }
	pairs := make([]pair, 0, len(x))
	for row := range x {
		if x[row] > 0 {
			pairs = append(pairs, pair{target[row] / x[row], x[row]})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.ratio, b.ratio) })
	need := enoughMatches(len(x))
	for first := 0; first+need <= len(pairs); first++ {
		if pairs[first+need-1].ratio > pairs[first].ratio*(1+2*tolerance) {
			continue
		}
		// Projects that merely share one effort and one rating show no multiple.
		distinct := map[float64]bool{}
		for _, p := range pairs[first : first+need] {
			distinct[p.x] = true
		}
		if len(distinct) > 2 {
			return true
		}
	}
	return false
}

// isRate reports whether x times the size, or the size over x, explains the target far better
// than either does alone.
func isRate(target, x, size []float64) bool {
	var bySize, byX, byProduct, byQuotient []float64
	for row := range x {
		if x[row] > 0 && size[row] > 0 {
			rate := target[row] / size[row]
			bySize, byX = append(bySize, rate), append(byX, target[row]/x[row])
			byProduct, byQuotient = append(byProduct, rate/x[row]), append(byQuotient, rate*x[row])
		}
	}
	if len(bySize) < leastDistinct {
		return false
	}
	return 4*min(logSpread(byProduct), logSpread(byQuotient)) < min(logSpread(bySize), logSpread(byX))
}

// logSpread returns the interquartile range of the ratios' logarithms. It sorts them.
func logSpread(ratios []float64) float64 {
	slices.Sort(ratios)
	return math.Log(stat.Quantile(0.75, stat.Empirical, ratios, nil) / stat.Quantile(0.25, stat.Empirical, ratios, nil))
}

// summands returns the sets of columns that add up to the target, or that differ by it.
func summands(target []float64, columns [][]float64) [][]int {
	target = target[:min(len(target), sumSample)]
	// A row in which a term is next to nothing shows only that the others make the target.
	adds := func(terms []int, lastSign float64) bool {
		matches := 0
		for row, actual := range target {
			sum, least := 0.0, math.Inf(1)
			for k, i := range terms {
				term := columns[i][row]
				if k == len(terms)-1 {
					term *= lastSign
				}
				sum, least = sum+term, min(least, math.Abs(term))
			}
			if margin := tolerance * actual; math.Abs(sum-actual) <= margin && least > margin {
				matches++
			}
		}
		return matches >= enoughMatches(len(target))
	}

	var found [][]int
	var parts []int
	for a := range columns {
		for b := range columns {
			if columns[a] != nil && columns[b] != nil && (a < b && adds([]int{a, b}, 1) || a != b && adds([]int{a, b}, -1)) {
				found = append(found, []int{a, b})
			}
		}
		if columns[a] != nil && couldBePart(target, columns[a]) {
			parts = append(parts, a)
		}
	}
	// Phases of the work stand side by side, so only runs of neighbours are tried.
	for first := range parts {
		for last := first + 2; last < min(len(parts), first+mostParts); last++ {
			if run := parts[first : last+1]; adds(run, 1) {
				found = append(found, run)
			}
		}
	}
	return found
}

func couldBePart(target, x []float64) bool {
	within := 0
	for row, actual := range target {
		if x[row] >= 0 && x[row] < actual {
			within++
		}
	}
	return 2*within > len(target)
}

// giveawayReason tests one column against the finished projects, before any fold.
func (l *layout) giveawayReason(t *table.Table, at int, standings []standing) string {
	columns := []int{at}
	for _, role := range sizeRoles {
		columns = append(columns, l.withRole(t, role)...)
	}
	var history model.Data
	for _, at := range columns {
		history.Inputs = append(history.Inputs, model.Input{Role: t.Columns[at].Role, Type: t.Columns[at].Type})
	}
	markMain(history.Inputs, nil)
	for row, s := range standings {
		if s.state == Finished && len(history.Rows) < giveawaySample {
			values := make([]float64, len(columns))
			for i, at := range columns {
				values[i] = t.Columns[at].Numbers[row]
			}
			history.Rows, history.Target = append(history.Rows, values), append(history.Target, s.actual)
		}
	}
	return giveaways(history, make([]bool, len(columns)))[0]
}
