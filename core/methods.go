package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/core/method/analogy"
	"github.com/ballpark-go/ballpark/core/method/auto"
	"github.com/ballpark-go/ballpark/core/method/cocomo"
	"github.com/ballpark-go/ballpark/core/method/effortclass"
	"github.com/ballpark-go/ballpark/core/method/fpa"
	"github.com/ballpark-go/ballpark/core/method/loglinear"
	"github.com/ballpark-go/ballpark/core/method/median"
	"github.com/ballpark-go/ballpark/core/method/smml"
	"github.com/ballpark-go/ballpark/core/method/ucp"
	"github.com/ballpark-go/ballpark/core/model"
)

const defaultMethod = "auto"

// Methods lists every way of estimating.
func Methods() []model.Method {
	return slices.Concat(
		auto.Methods(),
		median.Methods(),
		smml.Methods(),
		fpa.Methods(),
		ucp.Methods(),
		loglinear.Methods(),
		effortclass.Methods(),
		cocomo.Methods(),
		analogy.Methods(),
	)
}

// MethodNamed returns one of Methods.
func MethodNamed(name string) (model.Method, error) {
	methods := Methods()
	for _, method := range methods {
		if strings.EqualFold(method.Name, name) {
			return method, nil
		}
	}
	return model.Method{}, fmt.Errorf("there is no method %q; choose from %s", name, strings.Join(model.MethodNames(methods), ", "))
}
