package learn

import (
	"cmp"
	"slices"
)

// lineGrower grows unlimited regression trees on one feature, in linear time. Whichever cuts such a
// tree makes first, it ends with a leaf for each value and a threshold halfway between each two. So
// there is no need to search: halving the values gives the same function.
type lineGrower struct {
	x      []float64
	y      []float64
	order  []int32 // the rows, by x
	leaves []lineLeaf
	spans  [][]lineLeaf
}

type lineLeaf struct{ x, sum, count float64 }

func newLineGrower(x, y []float64) *lineGrower {
	order := make([]int32, len(x))
	for row := range order {
		order[row] = int32(row)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(x[a], x[b]) })
	return &lineGrower{x: x, y: y, order: order}
}

// grow returns the tree of a bag that has each row so many times.
func (g *lineGrower) grow(draws []int32) Tree {
	g.leaves = g.leaves[:0]
	for _, row := range g.order {
		if draws[row] == 0 {
			continue
		}
		if len(g.leaves) == 0 || g.leaves[len(g.leaves)-1].x != g.x[row] {
			g.leaves = append(g.leaves, lineLeaf{x: g.x[row]})
		}
		leaf, times := &g.leaves[len(g.leaves)-1], float64(draws[row])
		leaf.sum, leaf.count = leaf.sum+times*g.y[row], leaf.count+times
	}
	nodes := 2*len(g.leaves) - 1
	tree := Tree{Features: make([]int, nodes), Values: make([]float64, nodes)}
	g.spans = append(g.spans[:0], g.leaves)
	for node := range nodes {
		span := g.spans[node]
		if half := len(span) / 2; half > 0 {
			tree.Values[node] = between(span[half-1].x, span[half].x, 0.5)
			g.spans = append(g.spans, span[:half], span[half:])
		} else {
			tree.Features[node], tree.Values[node] = Leaf, Shorten(span[0].sum/span[0].count)
		}
	}
	tree.link()
	return tree
}
