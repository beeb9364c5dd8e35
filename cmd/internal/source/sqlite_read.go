package source

import (
	"context"
	"database/sql/driver"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/cmd/internal/database"
	"github.com/ballpark-go/ballpark/core/table"
)

// Relation is a register in a SQLite table or view, which can be read a chunk at a time.
// Its rows are only those that --where selects.
type Relation struct {
	Count int // of rows

	conn    *database.Conn
	path    string
	opts    Options
	schema  *relation
	rows    string // the table, or a temporary copy of it that has a rowid
	work    *database.Worktable
	headers []string
	values  []string // the SQL for each header's value
	ours    []string

	placement Placement
	side      *relation // the side table as an earlier run left it, or nil
}

// Chunk is some rows of a relation.
type Chunk struct {
	Grid     *table.Grid // with no header
	Rowids   []int64
	finished []bool
}

func readDatabase(ctx context.Context, path string, opts Options) (*table.Table, error) {
	conn, err := opts.Connect(path, database.ReadOnly)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := conn.Begin(ctx, database.ReadOnly); err != nil {
		return nil, inFile(path, err)
	}
	r, err := openRelation(ctx, conn, path, opts, true)
	if err == nil {
		err = r.useSideTable(ctx)
	}
	if err == nil {
		err = r.selectRows(ctx)
	}
	if err != nil {
		return nil, inFile(path, err)
	}
	if r.Count == 0 && opts.Where != "" {
		return nil, noneSelected(r.String(), opts)
	}
	chunk, err := r.Next(ctx, nil, r.Count)
	if err != nil {
		return nil, err
	}
	return r.Table(chunk, nil)
}

func openRelation(ctx context.Context, conn *database.Conn, path string, opts Options, learning bool) (*Relation, error) {
	schema, err := chooseRelation(ctx, conn, opts, learning)
	if err != nil {
		return nil, err
	}
	r := &Relation{conn: conn, path: path, opts: opts, schema: schema, rows: schema.sql(), ours: schema.ours()}
	if !schema.hasRowid() {
		r.rows = `temp."#rows"`
		if err := conn.Exec(ctx, "CREATE TABLE "+r.rows+" AS SELECT * FROM "+schema.sql()); err != nil {
			return nil, err
		}
	}
	for _, name := range schema.columns {
		if name != ModelColumn {
			r.headers, r.values = append(r.headers, name), append(r.values, "t."+database.Quote(name))
		}
	}
	r.work, err = database.NewWorktable(ctx, conn, schema.name, r.rows, schema.columns)
	return r, err
}

// Name returns the name of the table or view.
func (r *Relation) Name() string { return r.schema.name }

// String names the relation for messages.
func (r *Relation) String() string { return r.path + ", " + r.schema.name }

func (r *Relation) selectRows(ctx context.Context) (err error) {
	if err := markAll(ctx, r.work, r.String(), r.opts); err != nil {
		return err
	}
	rows := r.rows
	if r.opts.Where != "" {
		rows = database.Selected
	}
	r.Count, err = r.conn.Count(ctx, "SELECT count(*) FROM "+rows)
	return err
}

// Next reads up to limit rows, from the start or after an earlier chunk.
func (r *Relation) Next(ctx context.Context, after *Chunk, limit int) (*Chunk, error) {
	from := int64(math.MinInt64)
	if after != nil {
		if from = after.Rowids[len(after.Rowids)-1] + 1; from == math.MinInt64 {
			return &Chunk{}, nil
		}
	}
	return r.read(ctx, min(limit, r.Count), "t._rowid_ >= ? ORDER BY t._rowid_ LIMIT ?", from, int64(limit))
}

// Sample reads every row that may have an actual in one of the columns of t, and about as many
// others as asked for, spread over the relation.
func (r *Relation) Sample(ctx context.Context, t *table.Table, actuals []int, others int) (*Chunk, error) {
	// Scrambling the rowid keeps the choice out of step with any pattern in the rows.
	const scrambled = "abs(t._rowid_ % 2147483647 * 1327217885 % 2147483647)"
	conditions := []string{fmt.Sprintf("%s < %d", scrambled, math.MaxInt32*int64(others)/int64(r.Count))}
	for _, col := range actuals {
		conditions = append(conditions, r.values[t.Columns[col].At]+" NOT IN ('', 0, -1)")
	}
	return r.read(ctx, others, "("+strings.Join(conditions, " OR ")+") ORDER BY t._rowid_")
}

// Skip leaves columns of t blank in the chunks still to be read, which saves the time of reading them.
func (r *Relation) Skip(t *table.Table, skipped func(*table.Column) bool) {
	for _, column := range t.Columns {
		if skipped(column) {
			r.values[column.At] = ""
		}
	}
}

func (r *Relation) read(ctx context.Context, expected int, condition string, args ...driver.Value) (*Chunk, error) {
	selected, places := []string{"t._rowid_", "NULL"}, []int(nil)
	if r.opts.Finished != "" {
		selected[1] = "t._rowid_ IN " + database.Finished
	}
	for col, value := range r.values {
		if value != "" {
			selected, places = append(selected, value), append(places, col)
		}
	}
	from := fmt.Sprintf(`%s t LEFT JOIN %s f ON f."#row" = t._rowid_`, r.rows, database.Figures)
	if r.opts.Where != "" {
		condition = "t._rowid_ IN " + database.Selected + " AND " + condition
	}
	rows, err := r.conn.Query(ctx, "SELECT "+strings.Join(selected, ", ")+" FROM "+from+" WHERE "+condition, args...)
	if err != nil {
		return nil, inFile(r.path, err)
	}
	chunk, width := &Chunk{Grid: &table.Grid{File: r.path, Sheet: r.schema.name, Ours: r.ours}}, len(r.headers)
	chunk.Grid.Place = func(row, _ int) string {
		return fmt.Sprintf("%s row %d", r, chunk.Rowids[min(max(row-1, 0), len(chunk.Rowids)-1)])
	}
	var spare []table.Cell
	err = rows.Each(func(values []driver.Value) error {
		if len(spare) == 0 {
			spare = make([]table.Cell, max(expected, 1)*width)
		}
		row := spare[:width:width]
		spare = spare[width:]
		for i, col := range places {
			row[col] = database.Cell(values[2+i])
		}
		chunk.Grid.Rows, chunk.Rowids = append(chunk.Grid.Rows, row), append(chunk.Rowids, values[0].(int64))
		if values[1] != nil {
			chunk.finished = append(chunk.finished, values[1] != int64(0))
		}
		return nil
	})
	return chunk, inFile(r.path, err)
}

// Table reads a chunk's values with the columns and roles of an earlier table or, if that is nil, afresh.
// It does not use the connection.
func (r *Relation) Table(chunk *Chunk, like *table.Table) (t *table.Table, err error) {
	if like != nil {
		t, err = like.Continue(chunk.Grid, 1)
	} else {
		header := make([]table.Cell, len(r.headers))
		for col, name := range r.headers {
			header[col] = table.TextCell(name)
		}
		grid := *chunk.Grid
		grid.Rows = slices.Concat([][]table.Cell{header}, grid.Rows)
		t, err = r.opts.apply(func(opts table.Options) (*table.Table, error) { return table.FromHeader(&grid, opts) })
	}
	if err != nil {
		return nil, err
	}
	t.Finished = chunk.finished
	return t, nil
}
