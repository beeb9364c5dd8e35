package formula

import (
	"errors"
	"fmt"
	"math"

	"github.com/ballpark-go/ballpark/core/model"
	"github.com/ballpark-go/ballpark/core/table"
)

// ErrParameters is the error of a stored model whose numbers no fit could have given.
var ErrParameters = errors.New("its parameters are missing or out of range")

// ErrMagnitude is the error of a fit whose arithmetic overflowed.
var ErrMagnitude = errors.New("the sizes or efforts are too large or too small to fit a model to; check their units")

// Usable returns the projects to which size gives a figure, and those figures. It needs at least so many.
func Usable(history model.Data, size func(row []float64) float64, least int) (model.Data, []float64, error) {
	var places []int
	var sizes []float64
	for i, row := range history.Rows {
		if s := size(row); !math.IsNaN(s) {
			places, sizes = append(places, i), append(sizes, s)
		}
	}
	if len(places) < least {
		return history, nil, fmt.Errorf("%w: %d with a size, and the method needs %d", model.ErrTooFew, len(places), least)
	}
	return history.Subset(places), sizes, nil
}

// Thin returns at most so many projects, evenly spread through the history.
func Thin(history model.Data, most int) model.Data {
	if len(history.Rows) <= most {
		return history
	}
	places := make([]int, most)
	for i := range places {
		places[i] = i * len(history.Rows) / most
	}
	return history.Subset(places)
}

// Convert returns a textbook amount of effort in the target's unit, or as it is where that is unknown.
func Convert(amount float64, textbook, target table.Unit) (float64, error) {
	switch {
	case target == "":
		return amount, nil
	case target.WorkingHours() == 0:
		return 0, fmt.Errorf("the textbook formula gives %s, which do not convert to %s; pass --unit, or use a method that learns from the history", textbook, target)
	}
	return amount * textbook.WorkingHours() / target.WorkingHours(), nil
}

// RateOption is a delivery rate that the user gives.
func RateOption(help string) model.Option {
	return model.Option{Name: "rate", Help: help, Min: 0.001, Max: 10000}
}
