package cocomo

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ballpark-go/ballpark/core/method/internal/formula"
	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
	"github.com/ballpark-go/ballpark/core/validate"
)

// The values of driversOption.
const asValues, asRatings = "values", "ratings"

var (
	locOption = model.Option{
		Name: "loc", Help: "the unit of the code size; by default its header or its magnitude decides",
		Choices: []string{string(table.Lines), string(table.KLOC)},
	}
	driversOption = model.Option{
		Name: "drivers", Help: "whether numeric drivers are their own values or ratings from 1 to 6; by default their values decide",
		Choices: []string{asValues, asRatings},
	}
	modeOption = model.Option{
		Name: "mode", Help: "the development mode, where no column gives it",
		Default: Semidetached.String(), Choices: []string{Organic.String(), Semidetached.String(), Embedded.String()},
	}
)

// Methods returns "cocomo" and "cocomo2".
func Methods() []model.Method {
	return []model.Method{
		method("cocomo", "COCOMO 81 from code size, mode and cost drivers, recalibrated to any history", false, modeOption),
		method("cocomo2", "COCOMO II from code size, scale factors and cost drivers, recalibrated to any history", true),
	}
}

func method(name, summary string, second bool, options ...model.Option) model.Method {
	return model.Method{
		Name: name, Summary: summary, Output: model.Effort, Textbook: true, Unit: table.Months,
		Options: append(options, locOption, driversOption),
		Settle:  settle,
		Choose: func(offered []model.Input) ([]int, error) {
			p := predictor{second: second}
			err := p.build(offered)
			return formula.Places(p.effort), err
		},
		Fit: func(_ context.Context, history model.Data, settings model.Settings) (model.Predictor, error) {
			return fit(second, history, settings)
		},
		New: func() model.Predictor { return &predictor{second: second} },
	}
}

func settle(inputs []model.Input, rows [][]float64, settings model.Settings) error {
	if err := settleDrivers(inputs, rows, settings); err != nil {
		return err
	}
	at := model.Find(inputs, table.LOC)
	if at < 0 || sizeUnit(inputs, settings) != "" {
		return nil
	}
	var sizes []float64
	for _, row := range rows {
		if row[at] > 0 {
			sizes = append(sizes, row[at])
		}
	}
	if len(sizes) == 0 {
		return nil
	}
	// Few projects have under 300 lines or over 2,000 thousands, and none has part of a line.
	fractional := slices.ContainsFunc(sizes, func(size float64) bool { return size != math.Trunc(size) })
	switch median := validate.Median(sizes); {
	case median >= 2000:
		settings[locOption.Name] = string(table.Lines)
	case median < 300 || fractional:
		settings[locOption.Name] = string(table.KLOC)
	default:
		return unknownUnit(inputs[at])
	}
	return nil
}

// sizeUnit returns table.Lines, table.KLOC or "".
func sizeUnit(inputs []model.Input, settings model.Settings) table.Unit {
	unit := cmp.Or(table.Unit(settings[locOption.Name]), inputs[model.Find(inputs, table.LOC)].Unit)
	if unit != table.Lines && unit != table.KLOC {
		return ""
	}
	return unit
}

func unknownUnit(size model.Input) error {
	return fmt.Errorf("column %q may hold lines or thousands of lines; pass --size-unit lines or --size-unit kloc", size.Name)
}
