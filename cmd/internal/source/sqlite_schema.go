package source

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/cmd/internal/database"
	"github.com/ballpark-go/ballpark/core/table"
)

const (
	sideSuffix = "_ballpark"
	ourPrefix  = "ballpark_"
	// ModelColumn is the first column that Ballpark writes, and shows those after it to be Ballpark's.
	ModelColumn = ourPrefix + "model"
)

// relation is a table or view of the main database.
type relation struct {
	name, kind           string
	withoutRowid, strict bool
	columns              []string
	types                map[string]string // as declared
	key                  []string          // the primary key
	keyIsRowid           bool
}

// describe returns the relation of a name, or nil where there is none.
func describe(ctx context.Context, conn *database.Conn, name string) (*relation, error) {
	rows, err := conn.Query(ctx, `SELECT l.name, l.type, l.wr, l.strict, c.name, c.type, c.pk,
		(SELECT count(*) FROM pragma_index_list(l.name, 'main') WHERE origin = 'pk')
		FROM pragma_table_list(?) l, pragma_table_xinfo(l.name, 'main') c WHERE l.schema = 'main' AND c.hidden != 1 ORDER BY c.cid`, name)
	if err != nil {
		return nil, err
	}
	r, places := &relation{types: map[string]string{}}, map[string]int64{}
	err = rows.Each(func(row []driver.Value) error {
		r.name, r.kind, r.withoutRowid, r.strict = row[0].(string), row[1].(string), row[2] != int64(0), row[3] != int64(0)
		column := row[4].(string)
		r.columns, r.types[column] = append(r.columns, column), row[5].(string)
		if places[column] = row[6].(int64); places[column] > 0 {
			r.key, r.keyIsRowid = append(r.key, column), r.hasRowid() && row[7] == int64(0)
		}
		return nil
	})
	if r.columns == nil {
		return nil, err
	}
	slices.SortFunc(r.key, func(a, b string) int { return int(places[a] - places[b]) })
	return r, err
}

func (r *relation) sql() string { return "main." + database.Quote(r.name) }

// hasRowid reports whether "_rowid_" tells the rows apart.
func (r *relation) hasRowid() bool { return r.kind == "table" && !r.withoutRowid }

// split parts the columns that stand before ModelColumn from the rest.
func (r *relation) split() (before, from []string) {
	at := slices.Index(r.columns, ModelColumn)
	if at < 0 {
		return r.columns, nil
	}
	return r.columns[:at], r.columns[at:]
}

// ours returns the columns that Ballpark wrote.
func (r *relation) ours() []string {
	_, from := r.split()
	return slices.DeleteFunc(slices.Clone(from), func(name string) bool { return !strings.HasPrefix(name, ourPrefix) })
}

// chooseRelation returns the table or view that the options name, or else the one register.
// A table goes before a view and, if learning, one with actual effort before one without.
func chooseRelation(ctx context.Context, conn *database.Conn, opts Options, learning bool) (*relation, error) {
	names, err := conn.Texts(ctx, `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type != 'shadow'
		AND name NOT GLOB 'sqlite_*' AND name != ? AND name NOT GLOB ? ORDER BY name`, database.ModelsTable, "*"+sideSuffix)
	if err != nil {
		return nil, err
	}
	listed := strings.Join(names, ", ")
	switch {
	case opts.Sheet != "":
		r, err := describe(ctx, conn, opts.Sheet)
		if r == nil && err == nil {
			err = fmt.Errorf("no table or view is named %q; the database has %s", opts.Sheet, listed)
		}
		return r, err
	case len(names) == 0:
		return nil, fmt.Errorf("%w: the database has no table", table.ErrNoRegister)
	case len(names) == 1:
		return describe(ctx, conn, names[0])
	}
	var best []string
	bestRank := 1
	for _, name := range names {
		// A view or virtual table that cannot be read here is no candidate.
		if r, err := describe(ctx, conn, name); err == nil {
			if rank := r.rank(opts, learning); rank > bestRank {
				best, bestRank = []string{name}, rank
			} else if rank == bestRank {
				best = append(best, name)
			}
		}
	}
	switch len(best) {
	case 0:
		return nil, fmt.Errorf("%w: no table has a column of effort or size; choose one of %s with --table", table.ErrNoRegister, listed)
	case 1:
		return describe(ctx, conn, best[0])
	}
	return nil, errors.New(strings.Join(best, " and ") + " could each be the register; choose one with --table")
}

// rank is 0 for a relation whose columns make no register, and higher the likelier it is the one meant.
func (r *relation) rank(opts Options, learning bool) int {
	header, ones := make([]table.Cell, len(r.columns)), make([]table.Cell, len(r.columns))
	for i, name := range r.columns {
		header[i], ones[i] = table.TextCell(name), table.NumberCell(1)
	}
	named := slices.AppendSeq(slices.Clone(opts.Named), maps.Values(opts.optional))
	t, err := table.Find([]*table.Grid{{Rows: [][]table.Cell{header, ones}}}, table.Options{Map: opts.Map, Named: named})
	if err != nil {
		return 0
	}
	rank := 1
	if r.kind == "table" {
		rank++
	}
	if learning && len(t.WithRole(table.Effort)) > 0 {
		rank += 2
	}
	return rank
}
