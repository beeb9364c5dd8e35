package fpa

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ballpark-go/ballpark/core/expr"
	"github.com/ballpark-go/ballpark/core/learn"
	"github.com/ballpark-go/ballpark/core/method/internal/formula"
	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

const (
	mostVoterRows = 2000 // ample for a function of one input
	mostKnots     = 128  // among the history's own values
)

// ensemble is the method "cfcwo": the mean of four regressors on the effort by "cfcw", stored as a curve.
type ensemble struct {
	calibrated
	Curve curve `json:"curve"`
}

func fitEnsemble(ctx context.Context, history model.Data, settings model.Settings) (model.Predictor, error) {
	base, history, err := calibrate(history, settings)
	if err != nil {
		return nil, err
	}
	history, bases, err := formula.Usable(formula.Thin(history, mostVoterRows), base.Predict, leastToCalibrate)
	if err != nil {
		return nil, err
	}
	vote, err := fitVoters(ctx, bases, history.Target, settings.Rand())
	if err != nil {
		return nil, err
	}
	slices.Sort(bases)
	p := &ensemble{calibrated: *base, Curve: trace(vote, bases, slices.Min(history.Target))}
	return p, p.Restore(history.Inputs)
}

// fitVoters returns the mean of the paper's four regressors.
func fitVoters(ctx context.Context, bases, efforts []float64, random *rand.Rand) (func(base float64) float64, error) {
	x := asColumn(bases, 1)
	ridge, err := learn.BayesRidge(x, efforts, true)
	if err != nil {
		return nil, err
	}
	lasso, err := learn.Lasso(x, efforts, 0.01)
	if err != nil {
		return nil, err
	}
	forest, err := learn.GrowForest(ctx, x, efforts, learn.ForestOptions{Trees: 200, Bag: len(x)}, random)
	if err != nil {
		return nil, err
	}
	// The perceptron works in units of the mean effort, so that hours and months train alike.
	unit := stat.Mean(efforts, nil)
	net, err := learn.FitMLPRegressor(ctx, asColumn(bases, unit), slices.Concat(asColumn(efforts, unit)...), learn.MLPSettings{
		Hidden: []int{100}, ReLU: true, Adam: true, Rate: 0.001, Penalty: 1e-4, Batch: 200, Epochs: 10000, Tolerance: 1e-5,
	}, random)
	return func(base float64) float64 {
		row := []float64{base}
		return (forest.Predict(row) + ridge.Predict(row) + lasso.Predict(row) + unit*net.Predict([]float64{base / unit})) / 4
	}, err
}

func asColumn(values []float64, unit float64) [][]float64 {
	rows := learn.NewRows(len(values), 1)
	for i, value := range values {
		rows[i][0] = value / unit
	}
	return rows
}

// trace samples the vote at evenly spaced ranks of the sorted bases. Below them the curve runs
// straight to zero, above them it never falls, and among them it stays above half the least effort.
func trace(vote func(float64) float64, bases []float64, leastEffort float64) curve {
	c := curve{X: []float64{0}}
	for i := range mostKnots {
		c.X = append(c.X, learn.Shorten(bases[i*(len(bases)-1)/(mostKnots-1)]))
	}
	c.X = slices.Compact(append(c.X, learn.Shorten(2*bases[len(bases)-1])))
	c.Y = make([]float64, len(c.X))
	for i := 1; i < len(c.X); i++ {
		c.Y[i] = learn.Shorten(max(vote(c.X[i]), leastEffort/2))
	}
	last := len(c.Y) - 1
	c.Y[last] = max(c.Y[last], c.Y[last-1])
	return c
}

func (p *ensemble) Restore(inputs []model.Input) error {
	if !p.Curve.isSound() || slices.Min(p.Curve.Y[1:]) <= 0 {
		return formula.ErrParameters
	}
	return p.calibrated.Restore(inputs)
}

func (p *ensemble) Predict(row []float64) float64 {
	return formula.Positive(p.Curve.at(p.calibrated.Predict(row)))
}

func (p *ensemble) Expr() *expr.Node { return p.Curve.node(p.calibrated.Expr(), 0, len(p.Curve.X)-2) }

func (p *ensemble) Explain(inputs []model.Input) []table.Section {
	const shown = 8
	section := table.Section{
		Title: "Correction",
		Lines: []string{fmt.Sprintf("Effort = the mean of a random forest, a perceptron, Bayesian ridge and Lasso on the calibrated effort, "+
			"kept as a line through %d points. These are some of them.", len(p.Curve.X))},
		Header: []string{"Calibrated effort", "Effort"},
	}
	for i := 1; i < len(p.Curve.X); i += max(len(p.Curve.X)/shown, 1) {
		section.Rows = append(section.Rows, []table.Entry{table.AmountEntry(p.Curve.X[i]), table.AmountEntry(p.Curve.Y[i])})
	}
	return append(p.calibrated.Explain(inputs), section)
}
