package database

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/core/table"
)

// Temporary tables whose column "#row" is the rowid of a worktable's row.
const (
	Figures  = `temp."#figures"`  // Ballpark's columns
	Selected = `temp."#selected"` // the rows of --where
	Finished = `temp."#finished"` // the rows of --finished
)

// Worktable is a table, and beside it the Figures that are being worked out for its rows. It
// evaluates a user's expressions over both. A connection has at most one.
type Worktable struct {
	conn     *Conn
	name     string   // what expressions call the table
	rows     string   // the table itself, as SQL; it has a rowid
	columns  []string // the table's own
	figures  []string // the columns of Figures
	written  []Written
	selected bool
}

// Written is a column of Figures that Put or Add has filled.
type Written struct {
	Name   string // in snake case
	Header string // as in a sheet
	Type   string // REAL, TEXT, or "" where it is not known
}

// NewWorktable starts work on rows, which expressions will know by name.
func NewWorktable(ctx context.Context, conn *Conn, name, rows string, columns []string) (*Worktable, error) {
	w := &Worktable{conn: conn, name: name, rows: rows, columns: columns}
	return w, conn.Exec(ctx, "CREATE TABLE "+Figures+`("#row" INTEGER PRIMARY KEY)`)
}

// Declare makes sure that Figures has columns of these names.
func (w *Worktable) Declare(ctx context.Context, names ...string) error {
	for _, name := range names {
		if Has(w.figures, name) {
			continue
		}
		if err := w.conn.Exec(ctx, "ALTER TABLE "+Figures+" ADD COLUMN "+Quote(name)); err != nil {
			return err
		}
		w.figures = append(w.figures, name)
	}
	return nil
}

// Figures returns the names of the columns of Figures.
func (w *Worktable) Figures() []string { return w.figures }

// Written returns the columns that have been filled, in order.
func (w *Worktable) Written() []Written { return w.written }

// write returns the column to fill for a header.
func (w *Worktable) write(ctx context.Context, header string) (*Written, error) {
	name := table.SnakeCase(header)
	at := slices.IndexFunc(w.written, func(column Written) bool { return column.Name == name })
	if at < 0 {
		at, w.written = len(w.written), append(w.written, Written{Name: name, Header: header})
	}
	return &w.written[at], w.Declare(ctx, name)
}

// Put stores new columns for the rows with the given rowids.
func (w *Worktable) Put(ctx context.Context, rowids []int64, columns []table.Addition) error {
	if len(columns) == 0 {
		return nil
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		written, err := w.write(ctx, column.Name)
		if err != nil {
			return err
		}
		names[i], written.Type = written.Name, cmp.Or(written.Type, typeOf(column.Cells))
	}
	head, tail := upsert(names)
	return w.conn.insert(ctx, head, tail, len(rowids), 1+len(columns), func(row, col int) driver.Value {
		if col == 0 {
			return rowids[row]
		}
		return Value(columns[col-1].Cells[row])
	})
}

func typeOf(cells []table.Cell) string {
	for _, cell := range cells {
		switch cell.Kind {
		case table.Number:
			return "REAL"
		case table.Text:
			return "TEXT"
		}
	}
	return ""
}

func upsert(names []string) (head, tail string) {
	return fmt.Sprintf(`INSERT INTO %s("#row", %s)`, Figures, List(names, "%s", ", ")),
		"ON CONFLICT DO UPDATE SET " + List(names, "%s = excluded.%s", ", ")
}

// Mark fills Selected or Finished with the rows for which a user's condition holds.
func (w *Worktable) Mark(ctx context.Context, marks, condition string) error {
	if err := w.createMarks(ctx, marks); err != nil {
		return err
	}
	return w.evaluate(ctx, "INSERT INTO "+marks+` SELECT "#row" FROM `+Quote(w.name)+" WHERE ", condition, "")
}

// Select fills Selected with the given rows.
func (w *Worktable) Select(ctx context.Context, rowids []int64) error {
	if err := w.createMarks(ctx, Selected); err != nil {
		return err
	}
	return w.conn.insert(ctx, "INSERT INTO "+Selected, "", len(rowids), 1, func(row, _ int) driver.Value { return rowids[row] })
}

func (w *Worktable) createMarks(ctx context.Context, marks string) error {
	w.selected = w.selected || marks == Selected
	return w.conn.Exec(ctx, "CREATE TABLE "+marks+`("#row" INTEGER PRIMARY KEY)`)
}

// Add fills a column of Figures from a user's expression, for the selected rows.
func (w *Worktable) Add(ctx context.Context, header, expression string) error {
	column, err := w.write(ctx, header)
	if err != nil {
		return err
	}
	rows, filter := w.rows, "true"
	if w.selected {
		rows, filter = Selected, `"#row" IN `+Selected
	}
	head, tail := upsert([]string{column.Name})
	if err := w.evaluate(ctx, head+` SELECT "#row", `, expression, " FROM "+Quote(w.name)+" WHERE "+filter+" "+tail); err != nil {
		return err
	}
	missed, err := w.conn.Count(ctx, "SELECT count(*) - changes() FROM "+rows)
	if missed > 0 {
		return errors.New("that gives one value for all rows; write an aggregate as sum(x) OVER ()")
	}
	return err
}

// evaluate runs a statement around a user's expression. In it the table's name stands for the table
// with its figures, and with each column under both its header and its name in snake case.
func (w *Worktable) evaluate(ctx context.Context, before, expression, after string) error {
	expression, err := strict(expression)
	if err != nil {
		return err
	}
	var names, values []string
	offer := func(name, value string) {
		if name != "" && !Has(names, name) {
			names, values = append(names, name), append(values, value+" AS "+Quote(name))
		}
	}
	for _, name := range w.figures {
		offer(name, "f."+Quote(name))
	}
	for _, column := range w.written {
		offer(column.Header, "f."+Quote(column.Name))
	}
	for _, name := range w.columns {
		offer(name, "t."+Quote(name))
	}
	for _, name := range w.columns {
		offer(table.SnakeCase(name), "t."+Quote(name))
	}
	offer("rowid", "t._rowid_")
	scope := fmt.Sprintf(`WITH %s AS (SELECT t._rowid_ AS "#row", %s FROM %s t LEFT JOIN %s f ON f."#row" = t._rowid_) `,
		Quote(w.name), strings.Join(values, ", "), w.rows, Figures)
	return w.conn.Exec(ctx, scope+before+expression+after)
}
