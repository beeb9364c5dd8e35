package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ballpark-go/ballpark/core"
	"github.com/ballpark-go/ballpark/core/validate"
)

const (
	portfolioSize = 10
	// mostTested bounds the projects estimated from one history, so that large data sets do not outweigh small ones.
	mostTested = 30
)

// shortScore is how ranges held when they were sized from histories of one length.
type shortScore struct {
	projects, totals hits
	meanOverReal     float64 // the median over the totals
}

// scoreHistories draws histories at random from each data set that is long enough, and estimates
// other projects of that set from each: one by one, and added up in portfolios.
func scoreHistories(ctx context.Context, suite []dataSet, length, draws int) (shortScore, error) {
	var s shortScore
	var ratios []float64
	random := rand.New(rand.NewPCG(uint64(length), 0))
	for _, set := range suite {
		for draw := 0; draw < draws && length+portfolioSize <= set.Len(); draw++ {
			order := random.Perm(set.Len())
			m, err := core.Fit(ctx, set.only(order[:length]), core.Options{Ignore: []string{foldColumn}})
			if err != nil {
				return s, err
			}
			projects, err := set.estimate(ctx, m, order[length:min(length+mostTested, len(order))])
			if err != nil {
				return s, err
			}
			random.Shuffle(len(projects), func(i, j int) { projects[i], projects[j] = projects[j], projects[i] })
			for batch := range slices.Chunk(projects, portfolioSize) {
				portfolio, sum := m.Portfolio(), 0.0
				for _, project := range batch {
					s.projects.add(hitOf(project.Actual, m.Range(project.Inputs).Quantile))
					portfolio.Add(m.Range(project.Inputs))
					sum += project.Actual
				}
				if total := portfolio.Total(); len(batch) == portfolioSize {
					s.totals.add(hitOf(sum, total.Quantile))
					ratios = append(ratios, total.Mean/sum)
				}
			}
		}
	}
	s.meanOverReal = validate.Median(ratios)
	return s, nil
}

func (set dataSet) estimate(ctx context.Context, m *core.Model, rows []int) ([]core.Project, error) {
	tested := set.only(rows)
	annotator, err := core.NewAnnotator(ctx, tested, core.AnnotateOptions{Model: m})
	if err != nil {
		return nil, err
	}
	return annotator.Projects(tested)
}

func hitOf(actual float64, quantile func(p float64) float64) hits {
	h := hits{count: 1}
	if actual >= quantile(0.1) && actual <= quantile(0.9) {
		h.held = 1
	}
	if actual > quantile(0.8) {
		h.exceeded = 1
	}
	return h
}
