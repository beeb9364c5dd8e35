package auto

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/ballpark-go/ballpark/core/learn"
	"github.com/ballpark-go/ballpark/core/method/cocomo"
	"github.com/ballpark-go/ballpark/core/method/fpa"
	"github.com/ballpark-go/ballpark/core/method/ucp"
	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

// textbooks are the published formulas that auto draws on, the one to prefer first.
var textbooks = slices.DeleteFunc(slices.Concat(fpa.Methods(), ucp.Methods(), cocomo.Methods()),
	func(method model.Method) bool { return !method.Textbook })

// textbook is a published formula, as published, on some of the inputs.
type textbook struct {
	Method     string          `json:"method"`
	Inputs     []int           `json:"inputs"`
	Parameters json.RawMessage `json:"parameters"`

	predictor model.Predictor
	scratch   sync.Pool
}

// chooseTextbook returns the formula that makes use of the most inputs, with their places.
func chooseTextbook(inputs []model.Input) (method model.Method, places []int) {
	offered := model.Places(len(inputs))
	// Where the register gives its own total of points, working one out from the parts adds nothing.
	if main := model.Main(inputs); main >= 0 && (inputs[main].Role == table.FP || inputs[main].Role == table.UCP) {
		offered = []int{main}
	}
	for _, candidate := range textbooks {
		if taken, err := candidate.Choose(learn.Pick(inputs, offered)); err == nil && len(taken) > len(places) {
			method, places = candidate, learn.Pick(offered, taken)
		}
	}
	return method, places
}

func settleTextbook(inputs []model.Input, rows [][]float64, settings model.Settings) error {
	method, places := chooseTextbook(inputs)
	if method.Settle == nil {
		return nil
	}
	data := model.Data{Inputs: inputs, Rows: rows}.Only(places)
	err := method.Settle(data.Inputs, data.Rows, settings)
	if model.Find(data.Inputs, table.LOC) >= 0 {
		// Only the textbook needs the unit of a code size, and it asks again if it is all there is.
		return nil
	}
	return err
}

// fitTextbook returns the published formula for the history's inputs and unit, or nil.
func fitTextbook(ctx context.Context, history model.Data, settled model.Settings) (*textbook, error) {
	method, places := chooseTextbook(history.Inputs)
	if places == nil {
		return nil, nil
	}
	settings, err := method.Settings(nil)
	if err != nil {
		return nil, err
	}
	maps.Copy(settings, settled)
	published := model.Data{Inputs: learn.Pick(history.Inputs, places), Unit: history.Unit}
	if len(history.Rows) > 0 && history.Unit.WorkingHours() == 0 {
		published.Unit = ""
	}
	t := &textbook{Method: method.Name, Inputs: places}
	if t.predictor, err = method.Fit(ctx, published, settings); err != nil {
		return nil, err
	}
	t.Parameters, err = json.Marshal(t.predictor)
	return t, err
}

func (t *textbook) restore(inputs []model.Input) (err error) {
	at := slices.IndexFunc(textbooks, func(method model.Method) bool { return method.Name == t.Method })
	if at < 0 || slices.ContainsFunc(t.Inputs, func(place int) bool { return place < 0 || place >= len(inputs) }) {
		return errors.New("its published formula does not match its inputs")
	}
	t.predictor, err = textbooks[at].Decode(t.Parameters, learn.Pick(inputs, t.Inputs))
	return err
}

func (t *textbook) predict(row []float64) float64 {
	values, reused := t.scratch.Get().(*[]float64)
	if !reused {
		values = new(make([]float64, len(t.Inputs)))
	}
	for i, place := range t.Inputs {
		(*values)[i] = row[place]
	}
	figure := t.predictor.Predict(*values)
	t.scratch.Put(values)
	return figure
}
