package core

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ballpark-go/ballpark/core/validate"
)

// leastGain is the share of a method's error that another must save for a difference to be real.
// Rank tests find the slightest steady gain, even that which holding out gives a constant over the median.
const leastGain = 0.01

var significanceTests = map[string]func(a, b []float64) validate.Test{
	"":            validate.Paired,
	"t":           validate.PairedT,
	"signed-rank": validate.SignedRank,
	"rank-sum":    validate.RankSum,
}

// SignificanceTests lists the tests that can be asked for by name.
func SignificanceTests() []string { return slices.Sorted(maps.Keys(significanceTests))[1:] }

// Significance is the result of a test.
type Significance struct {
	Test      string  `json:"test"`
	Statistic Measure `json:"statistic"`
	P         Measure `json:"p"`
}

func significanceOf(test validate.Test) Significance {
	return Significance{test.Name, Measure(test.Statistic), Measure(test.P)}
}

// Difference compares two methods' errors on the same projects.
type Difference struct {
	Better string `json:"better"`
	Worse  string `json:"worse"`
	// SA is the share of the worse method's error that the better one saves.
	SA         Measure `json:"sa"`
	EffectSize Measure `json:"effect_size"`
	Significance
	HolmP Measure `json:"holm_p"`
	// Real says that the difference is more than chance, and large enough to matter.
	Real bool `json:"real"`
}

// compare tests every pair. Those with the baseline, which decide skill, are corrected as a family
// of their own, so that skill does not get harder to show with the square of the number of methods.
func (c *Contest) compare(test func(a, b []float64) validate.Test) {
	var losses [][]float64
	var withBaseline, others []Difference
	for i, better := range c.Ranking {
		losses = append(losses, better.losses)
		for _, worse := range c.Ranking[i+1:] {
			mean, stdDev := stat.MeanStdDev(worse.losses, nil)
			against := validate.Baseline{MAE: mean, StdDev: stdDev}
			d := Difference{
				Better: better.Method, Worse: worse.Method,
				SA: Measure(against.StdAccuracy(better.meanLoss())), EffectSize: Measure(against.EffectSize(better.meanLoss())),
				Significance: significanceOf(test(better.losses, worse.losses)),
			}
			if better == c.Baseline || worse == c.Baseline {
				withBaseline = append(withBaseline, d)
			} else {
				others = append(others, d)
			}
		}
	}
	if len(losses) > 2 {
		c.Friedman = new(significanceOf(validate.Friedman(losses)))
	}
	c.Differences = slices.Concat(c.correct(withBaseline), c.correct(others))
	for _, s := range c.Ranking {
		s.Skill = c.Beats(s.Method, c.Baseline.Method)
	}
}

func (c *Contest) correct(family []Difference) []Difference {
	p := make([]float64, len(family))
	for i, d := range family {
		p[i] = float64(d.P)
	}
	anyDiffer := c.Friedman == nil || c.Friedman.P < validate.Alpha
	for i, adjusted := range validate.Holm(p) {
		d := &family[i]
		// A rank test can favour the method with the larger mean error. That is no win for either.
		d.HolmP, d.Real = Measure(adjusted), anyDiffer && adjusted < validate.Alpha && d.Statistic < 0 && d.SA >= leastGain
	}
	return family
}

// Beats reports whether one method is really better than another.
func (c *Contest) Beats(better, worse string) bool {
	return slices.ContainsFunc(c.Differences, func(d Difference) bool { return d.Real && d.Better == better && d.Worse == worse })
}
