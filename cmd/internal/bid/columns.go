package bid

import (
	"context"
	"fmt"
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
			// A bid of "fp=350" can be compared with a register that has only the components.
			role, _ := table.Recognise(input.Name)
			size := core.WorkOutSize(ctx, t, role, opts)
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
		// The name of a code size says which unit its value is in.
		if use = append(use, column.Name); column.Role != table.LOC {
			p.Inputs[i].Name = column.Name
		}
	}
	return use, nil
}

// lookup also takes another name for a role, and the first words of one header, as a model does: "team" for "Team size".
// Of "Team size" and "Team experience", a bare "team" is the size.
func lookup(t *table.Table, name string) (int, error) {
	col, err := t.Lookup(name)
	if err == nil {
		return col, nil
	}
	if col, err := t.Lookup(name + " size"); err == nil {
		return col, nil
	}
	if role, _ := table.Recognise(name); role != "" && len(t.WithRole(role)) == 1 {
		return t.WithRole(role)[0], nil
	}
	starts := func(column *table.Column) bool {
		return !column.Ours && strings.HasPrefix(table.SnakeCase(column.Name), table.SnakeCase(name)+"_")
	}
	if col = slices.IndexFunc(t.Columns, starts); col < 0 || slices.ContainsFunc(t.Columns[col+1:], starts) {
		return col, err
	}
	return col, nil
}
