package source

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ballpark-go/ballpark/cmd/internal/database"
	"github.com/ballpark-go/ballpark/core/table"
)

// Placement says where a relation's new columns go.
type Placement struct {
	InPlace bool // in the table itself, and not in its side table
	Force   bool // even over a table or column that Ballpark did not make
	DryRun  bool // nowhere, as the connection is read-only
}

// OpenRelation finds the register of a database, to annotate it within the caller's transaction.
func OpenRelation(ctx context.Context, conn *database.Conn, path string, opts Options, placement Placement) (*Relation, error) {
	r, err := openRelation(ctx, conn, path, opts, false)
	if err == nil {
		r.placement = placement
		err = r.startFigures(ctx)
	}
	if err == nil {
		err = r.work.Declare(ctx, "TEXT", ModelColumn)
	}
	if err == nil {
		err = r.selectRows(ctx)
	}
	return r, inFile(path, err)
}

func (r *Relation) startFigures(ctx context.Context) error {
	if r.placement.InPlace {
		if r.schema.kind != "table" {
			return fmt.Errorf("%s is no ordinary table, so it cannot take columns; leave out --in-place to get a side table", r.Name())
		}
		return nil
	}
	switch err := r.findSideTable(ctx); {
	case err != nil:
		return err
	case r.side != nil && !r.sideIsOurs() && !r.placement.Force:
		return fmt.Errorf("the %s %s was not made by Ballpark; rename it, or pass --force to replace it", r.side.kind, r.side.name)
	}
	if direct, err := r.sideFollowsRowids(ctx); err != nil {
		return err
	} else if direct && !r.placement.DryRun {
		return r.workInSideTable(ctx)
	}
	return r.copyEarlierFigures(ctx)
}

// ExpectQuotes makes room for quoted figures before any row is read. Only a whole pass shows whether
// a row has got its actual since the last run, and every chunk is given the same columns.
func (r *Relation) ExpectQuotes() {
	for _, name := range []string{ourPrefix + "quoted_p50", ourPrefix + "quoted_p80"} {
		if len(r.ours) > 0 && !database.Has(r.headers, name) {
			r.headers, r.values = append(r.headers, name), append(r.values, "NULL")
			r.ours, r.unused = append(r.ours, name), append(r.unused, name)
		}
	}
}

// Figures readies the new columns of a chunk for Put, with the label of the model behind them.
// It does not use the connection.
func (r *Relation) Figures(chunk *Chunk, model string, columns []table.Addition) database.Batch {
	columns = slices.DeleteFunc(columns, func(column table.Addition) bool {
		return slices.Contains(r.unused, table.SnakeCase(column.Name)) && !slices.ContainsFunc(column.Cells, func(cell table.Cell) bool { return cell.Kind != table.Blank })
	})
	labels := table.Addition{Name: ModelColumn, Cells: slices.Repeat([]table.Cell{table.TextCell(model)}, len(chunk.Rowids))}
	return database.NewBatch(chunk.Rowids, append([]table.Addition{labels}, columns...))
}

// Put keeps a chunk's new columns.
func (r *Relation) Put(ctx context.Context, figures database.Batch) error {
	return inFile(r.path, r.work.Put(ctx, figures))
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
func (r *Relation) Publish(ctx context.Context) (err error) {
	switch {
	case r.placement.DryRun:
		return nil
	case r.placement.InPlace:
		err = r.writeInPlace(ctx)
	case r.work.Figures != r.sideTableSQL():
		err = r.writeSideTable(ctx)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = r.conn.Exec(context.WithoutCancel(ctx), "COMMIT") // so that what is reported is what happened
	}
	return inFile(r.path, err)
}

// writeInPlace updates only the rows whose figures change, so that a second run fires no triggers.
func (r *Relation) writeInPlace(ctx context.Context) error {
	script, names := r.addColumns(r.schema), r.Written()
	from, match := r.work.Figures+" f", "t._rowid_ = f._rowid_"
	if !r.schema.hasRowid() {
		from += " JOIN " + r.rows + " s ON s._rowid_ = f._rowid_"
		match = database.List(r.schema.key, "t.%s = s.%s", " AND ")
	}
	if len(names) > 0 {
		script += fmt.Sprintf("UPDATE %s AS t SET %s FROM %s WHERE %s AND (%s)", r.schema.sql(),
			database.List(names, "%s = f.%s", ", "), from, match, database.List(names, "t.%s IS NOT f.%s", " OR "))
	}
	return r.conn.Exec(ctx, script)
}

// addColumns returns the statements that give a table those columns of the figures that it lacks.
func (r *Relation) addColumns(to *relation) (script string) {
	types := map[string]string{ModelColumn: "TEXT"}
	for _, column := range r.work.Written() {
		types[column.Name] = column.Type
	}
	for _, name := range r.work.Declared() {
		if types[name] == "" && to.strict {
			types[name] = "ANY"
		}
		if !database.Has(to.columns, name) {
			script += "ALTER TABLE " + to.sql() + " ADD COLUMN " + database.Quote(name) + " " + types[name] + ";"
		}
	}
	return script
}
