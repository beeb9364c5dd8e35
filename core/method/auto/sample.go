package auto

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ballpark-go/ballpark/core/learn"
	"github.com/ballpark-go/ballpark/core/method/internal/formula"
	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

const (
	// mostRows bounds the projects learned from: beyond it a line and a few trees gain nothing.
	mostRows = 20000
	// mostLevels bounds the terms of one category, and mostFeatures those of the formula.
	mostLevels   = 24
	mostFeatures = 120
	// mostCodes is the most whole numbers that a column can have and still be taken for a scale or a code.
	mostCodes = 10
)

// sample is a history as features, with log effort.
type sample struct {
	x      [][]float64
	y      []float64
	priors []learn.Prior
}

// chooseFeatures sets the predictor's features from a history, and returns it as a sample.
func (p *predictor) chooseFeatures(history model.Data) sample {
	p.inputs = history.Inputs
	history = formula.Thin(history, mostRows)
	var s sample
	add := func(f feature, prior learn.Prior) {
		p.Features, s.priors = append(p.Features, f), append(s.priors, prior)
	}
	size := mainOf(history.Inputs)
	if p.Sized = size >= 0 || p.Textbook != nil; p.Sized {
		size = max(size, textbookInput)
		add(feature{Input: size, Shape: logged}, learn.Prior{Mean: 1, Spread: K("size", 0.5)})
		// A formula with one input is the size again.
		if p.Textbook != nil && size != textbookInput && len(p.Textbook.Inputs) > 1 {
			add(feature{Input: textbookInput, Shape: relative}, learn.Prior{Mean: K("tbm", 0.8), Spread: K("tb", 0.6)})
		}
		history, _, _ = formula.Usable(history, func(row []float64) float64 { return formula.Positive(p.valueOf(size, row)) }, 0)
	}
	column := make([]float64, 0, len(history.Rows))
	for i, input := range history.Inputs {
		column = column[:0]
		for _, row := range history.Rows {
			if !math.IsNaN(row[i]) {
				column = append(column, row[i])
			}
		}
		slices.Sort(column)
		switch {
		case input.Main || len(column) == 0 || column[0] == column[len(column)-1]:
		case input.Role == table.Estimate && input.Type == table.Numeric:
			add(feature{Input: i, Shape: relative}, learn.Prior{Mean: K("em", 0.7), Spread: K("es", 1)})
		default:
			for _, f := range featuresOf(i, input, column) {
				add(f, learn.Prior{})
			}
		}
	}

	s.x, s.y = model.NewRows(len(history.Rows), len(p.Features)), make([]float64, len(history.Rows))
	for r, row := range history.Rows {
		p.rawFeatures(s.x[r][:0], row)
		s.y[r] = math.Log(history.Target[r])
	}
	p.setBounds(&s)
	p.keepStrongest(&s)
	return s
}

// featuresOf returns the features of an ordinary input, from its values in rising order.
func featuresOf(i int, input model.Input, sorted []float64) []feature {
	if input.Type == table.Category {
		return levelsOf(i, sorted)
	}
	least, greatest := sorted[0], sorted[len(sorted)-1]
	whole := !slices.ContainsFunc(sorted, func(x float64) bool { return x != math.Trunc(x) })
	switch {
	case input.Type == table.Rating || least < 0:
		return []feature{{Input: i, Shape: plain}}
	case whole && greatest-least < mostCodes:
		features := []feature{{Input: i, Shape: plain}}
		if K("codes", 0) > 0 && input.Role == "" {
			if levels := levelsOf(i, sorted); len(levels) > 2 {
				features = append(features, levels...)
			}
		}
		return features
	case least == 0:
		first, _ := slices.BinarySearch(sorted, math.SmallestNonzeroFloat64)
		positive := sorted[first:]
		return []feature{{Input: i, Shape: logged, Offset: positive[int(K("zq", 0.1)*float64(len(positive)))]}}
	}
	return []feature{{Input: i, Shape: logged}}
}

// levelsOf returns a feature for each of the commonest values.
func levelsOf(i int, sorted []float64) []feature {
	counts := map[float64]int{}
	for _, x := range sorted {
		counts[x]++
	}
	var features []feature
	for _, x := range slices.Compact(slices.Clone(sorted)) {
		features = append(features, feature{Input: i, Shape: level, Offset: x})
	}
	slices.SortStableFunc(features, func(a, b feature) int { return counts[b.Offset] - counts[a.Offset] })
	return features[:min(len(features), mostLevels)]
}

// setBounds gives each feature its stand-in for a blank, its bounds and its scale, and applies them.
func (p *predictor) setBounds(s *sample) {
	known := make([]float64, 0, len(s.x))
	for j := p.firstBounded(); j < len(p.Features); j++ {
		known = known[:0]
		for _, row := range s.x {
			if !math.IsNaN(row[j]) {
				known = append(known, row[j])
			}
		}
		if len(known) == 0 {
			continue
		}
		f := &p.Features[j]
		mean, deviation := stat.PopMeanStdDev(known, nil)
		f.Fill, f.Low, f.High = learn.Shorten(mean), slices.Min(known), slices.Max(known)
		if f.Shape != level {
			margin := K("margin", 2) * deviation
			if f.Shape == relative {
				margin += 2
			}
			f.Low, f.High = learn.Shorten(f.Low-margin), learn.Shorten(f.High+margin)
		}
		if prior := &s.priors[j]; prior.Spread == 0 && deviation > 0 {
			prior.Scale = 1 / deviation
			if f.Shape == level {
				prior.Scale = K("lev", 2)
				if p.inputs[f.Input].Type != table.Category {
					prior.Scale = K("codes", 0)
				}
			}
		}
	}
	for _, row := range s.x {
		p.bound(row)
	}
}

// keepStrongest keeps the features that have a prior of their own, and of the rest as many as fit,
// by their correlation with effort for each unit of size.
func (p *predictor) keepStrongest(s *sample) {
	if len(p.Features) <= mostFeatures {
		return
	}
	rates, column, strengths := slices.Clone(s.y), make([]float64, len(s.y)), make([]float64, len(p.Features))
	for r, row := range s.x {
		if p.Sized {
			rates[r] -= row[0]
		}
	}
	for j := range strengths {
		for r, row := range s.x {
			column[r] = row[j]
		}
		if strengths[j] = math.Abs(stat.Correlation(column, rates, nil)); s.priors[j].Spread > 0 {
			strengths[j] = math.Inf(1)
		}
	}
	kept := model.Places(len(strengths))
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(strengths[b], strengths[a]) })
	kept = kept[:mostFeatures]
	slices.Sort(kept)
	p.Features, s.priors = learn.Pick(p.Features, kept), learn.Pick(s.priors, kept)
	for r, row := range s.x {
		s.x[r] = learn.Pick(row, kept)
	}
}
