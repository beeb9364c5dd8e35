package auto

import (
	"context"
	"math"
	"os"
	"strconv"

	"github.com/ballpark-go/ballpark/core/learn"
	"github.com/ballpark-go/ballpark/core/model"
)

// K is a tuning knob.
func K(name string, usual float64) float64 {
	if x, err := strconv.ParseFloat(os.Getenv("K_"+name), 64); err == nil {
		return x
	}
	return usual
}

const leastForTrees = 12

func (p *predictor) fitSample(ctx context.Context, s sample, settings model.Settings) error {
	line, heldOut, err := learn.RobustRidge(s.x, s.y, s.priors, K("nu", 5))
	if err != nil {
		return err
	}
	p.Line = &line
	trees := int(K("trees", settings.Number(treesOption.Name)))
	if trees == 0 || len(s.y) < leastForTrees || len(p.Features) == 0 {
		return nil
	}
	residuals := make([]float64, len(s.y))
	for r, row := range s.x {
		residuals[r] = s.y[r] - line.Predict(row)
	}
	_ = heldOut
	forest, err := learn.GrowForest(ctx, s.x, residuals, learn.ForestOptions{
		TreeLimits: learn.TreeLimits{MaxDepth: int(K("depth", 6)), MinLeaf: int(K("leaf", 3))},
		Trees:      trees, RandomCuts: true, Features: int(math.Ceil(K("feat", 0.5) * float64(len(p.Features)))),
	}, settings.Rand())
	p.Forest = &forest
	return err
}
