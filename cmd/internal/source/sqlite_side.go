package source

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ballpark-go/ballpark/cmd/internal/database"
	"github.com/ballpark-go/ballpark/core/table"
)

func (r *Relation) sideName() string { return r.schema.name + sideSuffix }

func (r *Relation) sideIsOurs() bool {
	return r.side != nil && r.side.kind == "table" && len(r.side.ours()) > 0
}

// useSideTable starts the figures from those of an earlier run, for the rows that are still there,
// and offers them as columns of the register.
func (r *Relation) useSideTable(ctx context.Context) (err error) {
	if r.side, err = describe(ctx, r.conn, r.sideName()); err != nil || !r.sideIsOurs() {
		return err
	}
	_, kept := r.side.split()
	if err := r.work.Declare(ctx, kept...); err != nil {
		return err
	}
	for _, name := range r.side.ours()[1:] {
		value := "f." + database.Quote(name)
		if col := slices.Index(r.headers, name); col >= 0 {
			r.values[col] = value
		} else {
			r.headers, r.values = append(r.headers, name), append(r.values, value)
		}
		r.ours = append(r.ours, name)
	}
	match, err := r.matchColumns(ctx)
	if err != nil || len(match) == 0 {
		return err
	}
	earlier, on := r.side.sql(), database.List(match, "e.%s = t.%s", " AND ")
	if !slices.Equal(match, r.side.key) {
		earlier = fmt.Sprintf("(SELECT * FROM %s GROUP BY %s)", earlier, database.List(match, "%s", ", "))
		on = database.List(match, "e.%s IS t.%s", " AND ")
	}
	return r.conn.Exec(ctx, fmt.Sprintf("INSERT OR IGNORE INTO %s SELECT t._rowid_, %s FROM %s t CROSS JOIN %s e ON %s",
		database.Figures, database.List(kept, "e.%s", ", "), r.rows, earlier, on))
}

// matchColumns returns the columns by which a row finds its earlier figures. With no primary key,
// a unique identifier or name lets them outlast an edit to the row, such as its actual arriving.
func (r *Relation) matchColumns(ctx context.Context) ([]string, error) {
	copied, _ := r.side.split()
	common := slices.DeleteFunc(slices.Clone(copied), func(name string) bool { return !database.Has(r.schema.columns, name) })
	if len(r.side.key) > 0 {
		if len(common) < len(copied) {
			return nil, nil
		}
		return r.side.key, nil
	}
	for _, wanted := range []table.Role{table.ID, table.Name} {
		for _, name := range common {
			if role, _ := table.Recognise(name); role != wanted {
				continue
			}
			repeats := "(SELECT count(*) - count(DISTINCT " + database.Quote(name) + ") FROM "
			count, err := r.conn.Count(ctx, "SELECT "+repeats+r.rows+") + "+repeats+r.side.sql()+")")
			if count == 0 {
				return []string{name}, err
			}
		}
	}
	return common, nil
}

// writeSideTable replaces the side table's rows. A table of the right shape is kept, and with it
// any index or trigger that the user has put on it.
func (r *Relation) writeSideTable(ctx context.Context) error {
	copied := r.schema.key
	if len(copied) == 0 {
		copied = slices.DeleteFunc(slices.Clone(r.schema.columns), func(name string) bool {
			return database.Has(r.work.Figures(), name) || slices.Contains(r.ours, name)
		})
	}
	side := &relation{name: r.sideName()}
	var script []string
	if r.sideIsOurs() {
		if before, _ := r.side.split(); slices.Equal(before, copied) && slices.Equal(r.side.key, r.schema.key) {
			side, script = r.side, []string{"DELETE FROM " + side.sql()}
		}
	}
	if side != r.side {
		create, err := r.createSideTable(ctx, side, copied)
		if err != nil {
			return err
		}
		script = create
	}
	script = append(script, r.addColumns(side, r.work.Figures())...)
	script = append(script, fmt.Sprintf(`INSERT INTO %s(%s) SELECT %s, %s FROM %s f CROSS JOIN %s t ON t._rowid_ = f."#row"`,
		side.sql(), database.List(slices.Concat(copied, r.work.Figures()), "%s", ", "),
		database.List(copied, "t.%s", ", "), database.List(r.work.Figures(), "f.%s", ", "), database.Figures, r.rows))
	return r.conn.Exec(ctx, strings.Join(script, ";\n"))
}

// createSideTable returns the statements that make side afresh, with the copied columns alone.
func (r *Relation) createSideTable(ctx context.Context, side *relation, copied []string) (script []string, err error) {
	if r.side != nil {
		kind := "TABLE"
		if r.side.kind == "view" {
			kind = "VIEW"
		}
		script = append(script, "DROP "+kind+" "+r.side.sql())
	}
	keyIndexes, err := r.conn.Count(ctx, "SELECT count(*) FROM pragma_index_list(?, 'main') WHERE origin = 'pk'", r.schema.name)
	var definitions []string
	for _, name := range copied {
		declared := affinity(r.schema.types[name], r.schema.strict)
		if declared == "INTEGER" && keyIndexes > 0 {
			declared = "INT" // the key is no rowid, and may hold NULL or text
		}
		definitions = append(definitions, strings.TrimSpace(database.Quote(name)+" "+declared))
	}
	if len(r.schema.key) > 0 {
		definitions = append(definitions, "PRIMARY KEY ("+database.List(r.schema.key, "%s", ", ")+")")
	}
	return append(script, "CREATE TABLE "+side.sql()+"("+strings.Join(definitions, ", ")+")"), err
}

// affinity returns a plain type that stores values as a declared one does, by SQLite's rules.
func affinity(declared string, strict bool) string {
	declared = strings.ToUpper(declared)
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(declared, part) })
	}
	switch {
	case has("INT"):
		return "INTEGER"
	case has("CHAR", "CLOB", "TEXT"):
		return "TEXT"
	case has("BLOB"), declared == "", declared == "ANY" && strict:
		return ""
	case has("REAL", "FLOA", "DOUB"):
		return "REAL"
	}
	return "NUMERIC"
}
