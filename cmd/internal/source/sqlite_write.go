package source

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/cmd/internal/database"
	"github.com/ballpark-go/ballpark/core/table"
)

// Placement says where a relation's new columns go.
type Placement struct {
	InPlace bool // in the table itself, and not in its side table
	Force   bool // even over a table or column that Ballpark did not make
}

// OpenRelation finds the register of a database, to annotate it within the caller's transaction.
// New columns are gathered in temporary tables, and the file is not written until Publish.
func OpenRelation(ctx context.Context, conn *database.Conn, path string, opts Options, placement Placement) (*Relation, error) {
	r, err := openRelation(ctx, conn, path, opts, false)
	if err != nil {
		return nil, inFile(path, err)
	}
	r.placement = placement
	if !placement.InPlace {
		err = r.useSideTable(ctx)
	}
	switch {
	case err != nil:
	case placement.InPlace && r.schema.kind != "table":
		err = fmt.Errorf("%s is no ordinary table, so it cannot take columns; leave out --in-place to get a side table", r.Name())
	case r.side != nil && !r.sideIsOurs() && !placement.Force:
		err = fmt.Errorf("the %s %s was not made by Ballpark; rename it, or pass --force to replace it", r.side.kind, r.side.name)
	default:
		if err = r.work.Declare(ctx, ModelColumn); err == nil {
			err = r.selectRows(ctx)
		}
	}
	return r, inFile(path, err)
}

// Put keeps the new columns of a chunk, with the label of the model behind them.
func (r *Relation) Put(ctx context.Context, chunk *Chunk, model string, columns []table.Addition) error {
	labels := table.Addition{Name: ModelColumn, Cells: slices.Repeat([]table.Cell{table.TextCell(model)}, len(chunk.Rowids))}
	return inFile(r.path, r.work.Put(ctx, chunk.Rowids, append([]table.Addition{labels}, columns...)))
}

// Add works out columns from expressions, which see the whole database and every column put so far.
func (r *Relation) Add(ctx context.Context, expressions []Expression) error {
	return addAll(ctx, r.work, r.String(), expressions)
}

// Written returns the names of the new columns.
func (r *Relation) Written() []string {
	var names []string
	for _, column := range r.work.Written() {
		names = append(names, column.Name)
	}
	return names
}

// CheckClash refuses to write in place over a column of the user's.
func (r *Relation) CheckClash() error {
	if !r.placement.InPlace || r.placement.Force {
		return nil
	}
	for _, name := range r.Written() {
		if database.Has(r.schema.columns, name) && !database.Has(r.ours, name) {
			return ClashError(r.String(), name)
		}
	}
	return nil
}

// ClashError is the refusal to write over a column that Ballpark did not make.
func ClashError(where, column string) error {
	return fmt.Errorf("%s: Ballpark did not make the column %q; rename it, or pass --force to replace it", where, column)
}

// Destination returns the name of the table that takes the new columns.
func (r *Relation) Destination() string {
	if r.placement.InPlace {
		return r.Name()
	}
	return r.sideName()
}

// Publish writes the new columns to the database, and commits.
func (r *Relation) Publish(ctx context.Context) error {
	write := r.writeSideTable
	if r.placement.InPlace {
		write = r.writeInPlace
	}
	if err := write(ctx); err != nil {
		return inFile(r.path, err)
	}
	return inFile(r.path, r.conn.Exec(ctx, "COMMIT"))
}

// writeInPlace updates only the rows whose figures change, so that a second run fires no triggers.
func (r *Relation) writeInPlace(ctx context.Context) error {
	script, names := r.addColumns(r.schema, r.work.Figures()), r.Written()
	from, match := database.Figures+" f", `t._rowid_ = f."#row"`
	if !r.schema.hasRowid() {
		from += " JOIN " + r.rows + ` s ON s._rowid_ = f."#row"`
		match = database.List(r.schema.key, "t.%s = s.%s", " AND ")
	}
	if len(names) > 0 {
		script = append(script, fmt.Sprintf("UPDATE %s AS t SET %s FROM %s WHERE %s AND (%s)", r.schema.sql(),
			database.List(names, "%s = f.%s", ", "), from, match, database.List(names, "t.%s IS NOT f.%s", " OR ")))
	}
	return r.conn.Exec(ctx, strings.Join(script, ";\n"))
}

// addColumns returns the statements that give a table those of the columns that it lacks.
func (r *Relation) addColumns(to *relation, names []string) (script []string) {
	types := map[string]string{ModelColumn: "TEXT"}
	for _, column := range r.work.Written() {
		types[column.Name] = cmp.Or(types[column.Name], column.Type)
	}
	for _, name := range names {
		if types[name] == "" && to.strict {
			types[name] = "ANY"
		}
		if !database.Has(to.columns, name) {
			script = append(script, "ALTER TABLE "+to.sql()+" ADD COLUMN "+database.Quote(name)+" "+types[name])
		}
	}
	return script
}
