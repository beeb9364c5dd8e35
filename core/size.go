package core

import (
	"cmp"
	"context"
	"math"

	"github.com/ballpark-go/ballpark/core/method/smml"
	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

// sizing gives each row's size and size class. It uses published formulas alone, whatever the
// model, so that no actual shapes them.
type sizing struct {
	column   int // that holds the size already, or none
	sizer    model.Sizer
	reader   *reader
	computed bool // the register has the parts of a size, and not the size
	classOf  func(size float64) string
}

// sizeKinds are the sizes that Ballpark knows: the role of a column of them, the method whose
// textbook form works them out, and their classes.
var sizeKinds = []struct {
	role    table.Role
	method  string
	classOf func(size float64) string
}{
	{table.FP, "fpa", smml.Band},
	{table.UCP, "karner", nil},
	{table.LOC, "java-kloc", smml.KLOCClass},
}

func (a *Annotator) newSizing(ctx context.Context, t *table.Table) *sizing {
	for _, kind := range sizeKinds {
		s := &sizing{column: a.layout.first(t, kind.role), classOf: kind.classOf}
		if s.column != none && t.Columns[s.column].Type != table.Numeric {
			s.column = none
		}
		if s.column == none || kind.role == table.FP || s.column == a.layout.target {
			s.sizer, s.reader = a.textbookSizer(ctx, t, kind.method)
		}
		if kind.role == table.LOC && s.sizer != nil {
			s.column = none
		} else if kind.role == table.LOC && s.column != none {
			s.classOf = map[table.Unit]func(float64) string{table.Lines: smml.LOCClass, table.KLOC: smml.KLOCClass}[a.layout.units[s.column]]
		}
		if s.computed = s.column == none && s.sizer != nil; s.computed || s.column != none {
			return s
		}
	}
	return &sizing{column: none}
}

// textbookSizer returns a method's published way to a size, or nil where the register's columns do
// not allow it. The model's own settings hold, so that points and counts are told apart just once.
func (a *Annotator) textbookSizer(ctx context.Context, t *table.Table, name string) (model.Sizer, *reader) {
	method, _ := MethodNamed(name)
	var offered []model.Input
	for at, column := range t.Columns {
		if column.Role != "" && column.Type == table.Numeric && !column.Ours && !a.layout.ignored[at] {
			offered = append(offered, model.Input{Name: column.Name, Role: column.Role, Type: column.Type, Unit: a.layout.units[at]})
		}
	}
	places, err := method.Choose(offered)
	if err != nil {
		return nil, nil
	}
	inputs := model.Pick(offered, places)
	reader := a.layout.newReader(t, inputs)
	settings, _ := method.Settings(nil)
	for _, option := range method.Options {
		if value, set := a.model.Settings[option.Name]; set && option.Choices != nil {
			settings[option.Name] = value
		}
	}
	if method.Settle != nil {
		rows := model.NewRows(min(t.Len(), blockRows), len(inputs))
		for row := range rows {
			// A cell that cannot be read is a blank here; its row's note names it.
			_ = reader.read(t, row, rows[row])
		}
		if err := method.Settle(inputs, rows, settings); err != nil {
			a.warn("no size is given: " + err.Error())
			return nil, nil
		}
	}
	predictor, err := method.Fit(ctx, model.Data{Inputs: inputs, Unit: cmp.Or(method.Unit, table.Hours)}, settings)
	if sizer, ok := predictor.(model.Sizer); ok && err == nil {
		return sizer, reader
	}
	return nil, nil
}

func (s *sizing) newScratch() []float64 {
	if s.sizer == nil {
		return nil
	}
	return make([]float64, len(s.reader.columns))
}

// of returns a row's size where Ballpark works it out, else NaN, and its class.
func (s *sizing) of(t *table.Table, row int, scratch []float64) (computed float64, class string) {
	size, computed := math.NaN(), math.NaN()
	if s.column != none {
		size = t.Columns[s.column].Numbers[row]
	}
	if math.IsNaN(size) && s.sizer != nil && s.reader.read(t, row, scratch) == nil {
		size = s.sizer.Size(scratch)
	}
	if s.computed {
		computed = size
	}
	if s.classOf != nil && size > 0 {
		class = s.classOf(size)
	}
	return computed, class
}
