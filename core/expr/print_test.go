package expr_test

import (
	"errors"
	"testing"

	"github.com/ballpark-go/ballpark/core/expr"
)

// What the printed forms calculate is tested on real engines, in internal/engines.

// doubling uses each level twice, so that written out in full it has 2^levels leaves.
func doubling(levels int) *expr.Node {
	node := expr.Input(0)
	for range levels {
		node = expr.Max(expr.Ln(node), node)
	}
	return node
}

func TestSQLGrowsWithTheNodes(t *testing.T) {
	for _, dialect := range expr.Dialects {
		length := func(levels int) int {
			return len(dialect.SQL(expr.Query{
				Table: []string{"t"}, Sources: []expr.Source{{Column: "x"}},
				Outputs: []expr.Output{{Name: "y", Figure: doubling(levels), Factor: 1}},
			}))
		}
		if short, long := length(50), length(500); long > 11*short {
			t.Errorf("%s: ten times the nodes take %d bytes against %d", dialect.Name, long, short)
		}
	}
}

func TestFormulaKeepsToExcelsLimits(t *testing.T) {
	deep := expr.Input(0)
	for range 70 {
		deep = expr.Ln(deep)
	}
	for name, node := range map[string]*expr.Node{"long": doubling(40), "deep": deep} {
		if _, err := expr.Formula(node, []expr.Source{{Column: "A2"}}); !errors.Is(err, expr.ErrTooLong) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFormulaNeverTakesBlankForZero(t *testing.T) {
	got, err := expr.Formula(expr.Sub(expr.Mul(expr.Param("rate", 8), expr.Input(0)), expr.Const(-0.5)), []expr.Source{{Column: "B7"}})
	if want := "((rate*IF(ISNUMBER(B7),B7,NA()))-(-0.5))"; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
