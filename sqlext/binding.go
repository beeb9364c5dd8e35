package sqlext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

// mostBindings bounds the ways of calling one model that are remembered.
const mostBindings = 32

// binding is the match between one call's arguments and a model's inputs, made once and kept.
type binding struct {
	function *function
	inputs   []param
	places   []int // of each input in the model's row, or -1 for one that the model does without
	row      []float64
}

func (c *call) model() (*loaded, error) { return c.currentStatement().model(c.text(0)) }

// modelRow returns a call's model, and its inputs as that model's row, which the next call overwrites.
func (c *call) modelRow() (*loaded, []float64, error) {
	m, err := c.model()
	if err != nil {
		return nil, nil, err
	}
	b, err := m.binding(c)
	if err != nil {
		return nil, nil, err
	}
	values, numbers := c.arguments(), c.floats()
	for i, place := range b.places {
		at := b.function.inputPlace(i)
		cell := table.Cell{Kind: table.Number, Number: numbers[at]}
		if !values[at].isNumber() || !b.inputs[i].holds(cell.Number) {
			cell, err = c.cell(at, b.inputs[i])
		}
		if err == nil && place >= 0 {
			b.row[place], err = m.Encode(place, cell)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return m, b.row, nil
}

func (m *loaded) binding(c *call) (*binding, error) {
	f := c.function()
	for _, b := range m.bindings {
		if b.function == f && f.repeatsInputs(c, b.inputs) {
			return b, nil
		}
	}
	if err := f.accepts(m); err != nil {
		return nil, err
	}
	inputs, err := f.inputParams(c)
	if err != nil {
		return nil, err
	}
	places, err := m.bind(f, names(inputs))
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		if place >= 0 && m.Inputs[place].Type == table.Numeric {
			inputs[i].domain = domainOf(m.Inputs[place].Role)
		}
	}
	b := &binding{function: f, inputs: inputs, places: places, row: make([]float64, len(m.Inputs))}
	m.bindings = append(m.bindings[max(len(m.bindings)-mostBindings, 0):], b)
	return b, nil
}

func (m *loaded) bind(f *function, names []string) ([]int, error) {
	// A call by position cannot leave out its last input, the VAF, for a model that was fitted with none.
	if slices.Contains(f.inputs, table.VAF) && model.Find(m.Inputs, table.VAF) < 0 {
		places, err := m.Bind(names[:len(names)-1])
		return append(places, -1), err
	}
	return m.Bind(names)
}

// accepts says whether a model is of a kind that the function can use.
func (f *function) accepts(m *loaded) error {
	switch {
	case f.methods != nil && !slices.Contains(f.methods, m.Method):
		return fmt.Errorf("the model's method is %s; give a model of %s, or use ballpark_predict", m.Method, strings.Join(f.methods, ", "))
	case f.ranged && m.IsClassifier():
		return fmt.Errorf("the model's method is %s, which gives a class and has no range; use ballpark_predict", m.Method)
	}
	return nil
}

func names(params []param) []string {
	list := make([]string, len(params))
	for i, p := range params {
		list[i] = p.name
	}
	return list
}

func methodNames(methods []model.Method) []string {
	list := make([]string, len(methods))
	for i, method := range methods {
		list[i] = method.Name
	}
	return list
}
