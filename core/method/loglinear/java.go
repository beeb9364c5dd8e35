package loglinear

import (
	"fmt"
	"math"

	"github.com/ballpark-go/ballpark/core/table"
)

// The published model: its inputs, and its coefficients on log10 of each.
var (
	javaRoles     = [...]table.Role{table.Classes, table.VisibleMethods, table.FieldsPerClass}
	javaExponents = [...]float64{0.149619, 0.822320, 0.349549}
)

const javaIntercept = -1.855315

// JavaKLOC returns the published estimate, in thousands of lines, of a data-science Java
// application with the given class diagram.
func JavaKLOC(classes, visibleMethods, fieldsPerClass float64) (float64, error) {
	logKLOC := javaIntercept * math.Ln10
	for i, x := range [...]float64{classes, visibleMethods, fieldsPerClass} {
		if !isPositive(x) {
			return 0, fmt.Errorf("%s is %g; give a number above 0", javaRoles[i], x)
		}
		logKLOC += javaExponents[i] * math.Log(x)
	}
	kloc := math.Exp(logKLOC)
	if !isPositive(kloc) {
		return 0, fmt.Errorf("%s is %g, which gives no size; give a count from a real class diagram", table.VisibleMethods, visibleMethods)
	}
	return kloc, nil
}

func isPositive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }
