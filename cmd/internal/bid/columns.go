package bid

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/core"
	"github.com/ballpark-go/ballpark/core/table"
)

var outcomes = []table.Role{table.Duration, table.Cost, table.Outcome, table.Budget}

// Columns renames the inputs as a register's headers, and returns those after the ones in opts.Use.
// An outcome is refused unless it is among those.
func (p *Project) Columns(ctx context.Context, t *table.Table, opts core.Options) ([]string, error) {
	use := slices.Clone(opts.Use)
	for i, input := range p.Inputs {
		col, err := lookup(t, input.Name)
		if err != nil {
			size := workOutSize(ctx, t, input.Name, opts)
			if size == nil {
				return nil, err
			}
			col, t.Columns = len(t.Columns), append(t.Columns, size)
		}
		column := t.Columns[col]
		allowed := slices.ContainsFunc(opts.Use, func(name string) bool {
			used, _ := t.Lookup(name)
			return used == col
		})
		if slices.Contains(outcomes, column.Role) && !allowed {
			return nil, fmt.Errorf("%s: %q is a budget or is known only afterwards, so it is no input; leave it out, or pass --use %q", t.Grid, column.Name, column.Name)
		}
		p.Inputs[i].Name, use = column.Name, append(use, column.Name)
	}
	return use, nil
}

// lookup also takes the first words of one header, as a model does: "team" for "Team size".
// Of "Team size" and "Team experience", a bare "team" is the size.
func lookup(t *table.Table, name string) (int, error) {
	col, err := t.Lookup(name)
	if err == nil {
		return col, nil
	}
	if col, err := t.Lookup(name + " size"); err == nil {
		return col, nil
	}
	starts := func(column *table.Column) bool {
		return !column.Ours && strings.HasPrefix(table.SnakeCase(column.Name), table.SnakeCase(name)+"_")
	}
	if col = slices.IndexFunc(t.Columns, starts); col < 0 || slices.ContainsFunc(t.Columns[col+1:], starts) {
		return col, err
	}
	return col, nil
}

// sizeMethods add a size up from its parts.
var sizeMethods = map[table.Role]string{table.FP: "fpa", table.UCP: "karner"}

// workOutSize returns a column of the size that a name stands for, where the register has only its
// parts, so that a bid of "fp=350" can be compared with it. Otherwise it returns nil.
func workOutSize(ctx context.Context, t *table.Table, name string, opts core.Options) *table.Column {
	role, _ := table.Recognise(name)
	if sizeMethods[role] == "" || len(t.WithRole(role)) > 0 {
		return nil
	}
	sizing := core.Options{Method: sizeMethods[role], Target: opts.Target, Ignore: opts.Ignore}
	annotated, err := core.Annotate(ctx, t, core.AnnotateOptions{Options: sizing})
	if err != nil {
		return nil
	}
	at := slices.IndexFunc(annotated.Columns, func(column table.Addition) bool { return column.Name == "Ballpark size" })
	if at < 0 {
		return nil
	}
	size := &table.Column{Name: name, Role: role, Type: table.Numeric, At: table.MaxColumns, Numbers: slices.Repeat([]float64{math.NaN()}, t.Len())}
	for row, cell := range annotated.Columns[at].Cells {
		if cell.Kind == table.Number {
			size.Numbers[row] = cell.Number
		}
	}
	return size
}
