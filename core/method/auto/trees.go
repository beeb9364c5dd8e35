package auto

import (
	"context"
	"math"

	"github.com/ballpark-go/ballpark/core/learn"
	"github.com/ballpark-go/ballpark/core/model"
)

const (
	// leastForTrees is the fewest projects in which trees can find anything, and mostForTrees the
	// most that shallow ones can make use of.
	leastForTrees, mostForTrees = 12, 3000
	treeDepth                   = 6
)

// addTrees grows trees on what the line leaves unexplained. Where trees do clearly better with no
// line at all, as when size hardly explains effort, they take its place.
func (p *predictor) addTrees(ctx context.Context, s sample, heldOut []float64, settings model.Settings) error {
	trees, n := int(settings.Number(treesOption.Name)), min(len(s.y), mostForTrees)
	if trees == 0 || n < leastForTrees || len(p.Features) == 0 {
		return nil
	}
	x, y := s.x[:n], s.y[:n]
	// grow fits a target, and adds up how far out-of-bag trees are from what they ought to give.
	grow := func(target, ought []float64) (*learn.Forest, float64, error) {
		forest, err := learn.GrowForest(ctx, x, target,
			learn.ForestOptions{TreeLimits: learn.TreeLimits{MaxDepth: treeDepth}, Trees: trees, Bag: n, RandomCuts: true}, settings.Rand())
		miss := 0.0
		for r, figure := range forest.OutOfBag(x) {
			if !math.IsNaN(figure) {
				miss += math.Abs(ought[r] - figure)
			}
		}
		return &forest, miss, err
	}
	residuals := make([]float64, n)
	for r, row := range x {
		residuals[r] = y[r] - p.Line.Predict(row)
	}
	correcting, missWithLine, err := grow(residuals, heldOut)
	if err != nil {
		return err
	}
	alone, missAlone, err := grow(y, y)
	// Trees cannot reach beyond the history's efforts, so they must win by more than luck.
	if margin := max(0.5/math.Sqrt(float64(n)), 0.05); missAlone < (1-margin)*missWithLine {
		p.Line, p.Forest = &learn.Linear{Weights: make([]float64, len(p.Features))}, alone
	} else {
		p.Forest = correcting
	}
	return err
}
