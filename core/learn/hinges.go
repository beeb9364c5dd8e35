package learn

import (
	"cmp"
	"slices"
	"sort"
)

// hinges gives backpropagation's gradient for one input and one layer of rectifiers, in time that
// grows with rows plus units and not rows times units. With the rows in order of their input, each
// unit is active on one run of them, so running sums do the work.
type hinges struct {
	*trainer
	targets []float64
	byInput []int // every row
	rankOf  []int // each row's place in byInput

	ranks   []int // of the batch, like x and y
	x, y    []float64
	runs    [][2]int // where each unit's run begins and ends
	changes []line   // in the network's line, at each row
	sums    []line   // over the rows before each: of residual × input, and of residual
}

type line struct{ slope, intercept float64 }

func newHinges(t *trainer, targets []float64) *hinges {
	h := &hinges{
		trainer: t, targets: targets, byInput: make([]int, len(t.rows)), rankOf: make([]int, len(t.rows)),
		runs: make([][2]int, t.Hidden[0]), changes: make([]line, t.Batch+1), sums: make([]line, t.Batch+1),
	}
	for i := range h.byInput {
		h.byInput[i] = i
	}
	slices.SortStableFunc(h.byInput, func(a, b int) int { return cmp.Compare(t.rows[a][0], t.rows[b][0]) })
	for rank, row := range h.byInput {
		h.rankOf[row] = rank
	}
	return h
}

func (h *hinges) differentiate(batch []int) float64 {
	h.gather(batch)
	hidden, output := h.net.Layers[0], h.net.Layers[1]
	clear(h.changes)
	for u, bias := range hidden.Biases {
		weight, outgoing := hidden.Weights[u][0], output.Weights[0][u]
		bend := sort.Search(len(h.x), func(i int) bool { return (weight*h.x[i]+bias > 0) == (weight > 0) })
		if h.runs[u] = [2]int{0, bend}; weight > 0 {
			h.runs[u] = [2]int{bend, len(h.x)}
		}
		h.changes[h.runs[u][0]].add(outgoing*weight, outgoing*bias)
		h.changes[h.runs[u][1]].add(-outgoing*weight, -outgoing*bias)
	}

	network, sum, total := line{intercept: output.Biases[0]}, line{}, 0.0
	for i, x := range h.x {
		network.add(h.changes[i].slope, h.changes[i].intercept)
		residual := network.slope*x + network.intercept - h.y[i]
		sum.add(residual*x, residual)
		h.sums[i+1], total = sum, total+residual*residual/2
	}

	h.slopes[1].Biases[0] = sum.intercept
	for u, run := range h.runs {
		active, outgoing := h.sums[run[1]], output.Weights[0][u]
		active.add(-h.sums[run[0]].slope, -h.sums[run[0]].intercept)
		h.slopes[0].Weights[u][0], h.slopes[0].Biases[u] = outgoing*active.slope, outgoing*active.intercept
		h.slopes[1].Weights[0][u] = hidden.Weights[u][0]*active.slope + hidden.Biases[u]*active.intercept
	}
	return total
}

// gather puts the batch in order of its input.
func (h *hinges) gather(batch []int) {
	h.ranks = h.ranks[:0]
	for _, row := range batch {
		h.ranks = append(h.ranks, h.rankOf[row])
	}
	slices.Sort(h.ranks)
	h.x, h.y = h.x[:0], h.y[:0]
	for _, rank := range h.ranks {
		row := h.byInput[rank]
		h.x, h.y = append(h.x, h.rows[row][0]), append(h.y, h.targets[row])
	}
}

func (l *line) add(slope, intercept float64) {
	l.slope += slope
	l.intercept += intercept
}
