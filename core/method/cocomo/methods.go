package cocomo

import (
	"context"

	"github.com/ballpark-go/ballpark/core/method/internal/formula"
	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

// The values of driversOption.
const asValues, asRatings = "values", "ratings"

var (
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
		Options: append(options, driversOption),
		Settle:  settleDrivers,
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
