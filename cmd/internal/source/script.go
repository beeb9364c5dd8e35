package source

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/ballpark-go/ballpark/cmd/internal/database"
	"github.com/ballpark-go/ballpark/core/table"
)

// Script is SQL to run over files. The first SQLite file is the main database, and others are
// attached under their file names. Sheets and text files are copied into temporary tables.
type Script struct {
	SQL     string
	Paths   []string
	Access  database.Access // to the SQLite files
	Options Options
}

// Run hands the result of each statement to read.
func (s Script) Run(ctx context.Context, read func(*database.Rows) error) (err error) {
	formats := map[string]Format{}
	for _, path := range s.Paths {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && s.Access == database.Create && Named(path) == SQLite {
			formats[path] = SQLite
		} else if formats[path], err = Sniff(path); err != nil {
			return err
		}
	}
	databases := slices.DeleteFunc(slices.Clone(s.Paths), func(path string) bool { return formats[path] != SQLite })
	conn, err := s.connect(databases)
	if err != nil {
		return err
	}
	defer conn.Close()
	for i := 1; i < len(databases); i++ {
		if err := conn.Attach(ctx, databases[i], s.Access, stem(databases[i])); err != nil {
			return inFile(databases[i], err)
		}
	}
	for _, path := range s.Paths {
		if formats[path] != SQLite {
			if err := s.load(ctx, conn, path, formats[path]); err != nil {
				return err
			}
		}
	}
	if s.Access == database.ReadOnly {
		conn.ProtectAttached()
	}
	err = conn.Run(ctx, s.SQL, read)
	switch {
	case errors.Is(err, database.ErrReadOnly) && s.Access == database.ReadOnly:
		return errors.New("files are opened read-only; pass --write to change them")
	case err != nil && strings.HasPrefix(err.Error(), "no such table"):
		if names, _ := tableNames(ctx, conn); len(names) > 0 {
			return fmt.Errorf("%w; the tables are %s", err, strings.Join(names, ", "))
		}
	}
	return withNamingAdvice(err)
}

func (s Script) connect(databases []string) (*database.Conn, error) {
	switch {
	case len(databases) > 0:
		return s.Options.Connect(databases[0], s.Access)
	case s.Access != database.ReadOnly:
		return nil, errors.New("--write changes only SQLite files, and none is named; to add a column to a sheet, use annotate --add")
	}
	return database.Memory()
}

func tableNames(ctx context.Context, conn *database.Conn) ([]string, error) {
	return conn.Texts(ctx, "SELECT name FROM pragma_table_list WHERE name NOT GLOB 'sqlite_*' ORDER BY name")
}

// load makes a table of each sheet that holds one. A sheet's fault matters only if the script names it.
func (s Script) load(ctx context.Context, conn *database.Conn, path string, format Format) error {
	var file File
	defer file.Close()
	grids, err := file.grids(path, format, s.Options)
	if err != nil {
		return err
	}
	var tables []*table.Table
	for _, grid := range grids {
		t, err := findTable([]*table.Grid{grid}, format, s.Options.Options, true)
		if err == nil {
			tables = append(tables, t)
		} else if len(grids) == 1 || s.hasWord(table.SnakeCase(grid.Sheet)) {
			return err
		}
	}
	for _, t := range tables {
		if err := s.loadTable(ctx, conn, t, len(tables) == 1); err != nil {
			return fmt.Errorf("%s: %w", t.Grid, err)
		}
	}
	return nil
}

// loadTable names a table for its sheet or, if that is taken, for its file too. Where the script
// uses that name in snake case, or the file's name for its only table, that is a view of it.
func (s Script) loadTable(ctx context.Context, conn *database.Conn, t *table.Table, only bool) error {
	taken, err := tableNames(ctx, conn)
	if err != nil {
		return err
	}
	name := tableName(t)
	if database.Has(taken, name) {
		name = table.SnakeCase(stem(t.Grid.File) + " " + cmp.Or(t.Grid.Sheet, filepath.Ext(t.Grid.File)))
	}
	if err := conn.Load(ctx, name, t, s.fields(t)); err != nil {
		return err
	}
	aliases := []string{table.SnakeCase(name)}
	if only {
		aliases = append(aliases, table.SnakeCase(stem(t.Grid.File)))
	}
	taken = append(taken, name)
	for _, alias := range aliases {
		if s.hasWord(alias) && !database.Has(taken, alias) {
			if err := conn.Exec(ctx, "CREATE TEMP VIEW "+database.Quote(alias)+" AS SELECT * FROM temp."+database.Quote(name)); err != nil {
				return err
			}
			taken = append(taken, alias)
		}
	}
	return nil
}

// fields names each column as the script does: by its header, in snake case, or both.
func (s Script) fields(t *table.Table) (fields []database.Field) {
	var names []string
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	for col, column := range t.Columns {
		snake := table.SnakeCase(column.Name)
		inSnakeCase := s.hasWord(snake) && !database.Has(names, snake)
		if !inSnakeCase || strings.Contains(strings.ToLower(s.SQL), strings.ToLower(column.Name)) {
			fields = append(fields, database.Field{Name: column.Name, Column: col})
		}
		if inSnakeCase {
			fields, names = append(fields, database.Field{Name: snake, Column: col}), append(names, snake)
		}
	}
	return fields
}

func (s Script) hasWord(word string) bool {
	apart := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.Contains(strings.FieldsFunc(strings.ToLower(s.SQL), apart), word)
}

// CSVLine returns values as a line of CSV, in which no text is a formula.
func CSVLine(values []driver.Value) string {
	fields := make([]string, len(values))
	for i, value := range values {
		fields[i] = database.Text(value)
		if _, isText := value.(string); isText {
			fields[i] = delimiter(',').field(table.TextCell(fields[i]), table.Format{}, '.')
		}
	}
	return strings.Join(fields, ",") + "\n"
}
