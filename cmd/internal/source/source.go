// Package source opens any file that holds a register, and writes new columns to CSV and SQLite.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/ballpark-go/ballpark/cmd/internal/database"
	"github.com/ballpark-go/ballpark/core/table"
	"github.com/ballpark-go/ballpark/xlsx"
)

// Options say which register of a file to read, and which of its rows.
type Options struct {
	table.Options
	// Sheet names a workbook's sheet, or a database's table or view.
	Sheet string
	// Where and Finished are SQL conditions on a row.
	Where, Finished string
	// AnyTable takes a table that is no register, where the file has none.
	AnyTable bool
	// Password is asked for that of an encrypted workbook.
	Password func(path string) (string, error)
	// Wait is how long to wait for a locked database. Zero is database.DefaultWait.
	Wait time.Duration

	// optional is the part of a map that another file has already answered to.
	optional map[table.Role]string
}

// apply reads a table with the options' map, and with as much of the optional one as it has columns for.
func (o Options) apply(read func(table.Options) (*table.Table, error)) (*table.Table, error) {
	if len(o.optional) == 0 {
		return read(o.Options)
	}
	opts := o.Options
	opts.Named = slices.AppendSeq(slices.Clone(o.Named), maps.Values(o.optional))
	t, err := read(opts)
	if err != nil {
		return nil, err
	}
	opts.Map, _ = partMap(t, o.optional)
	maps.Copy(opts.Map, o.Map)
	return read(opts)
}

func partMap(t *table.Table, roles map[table.Role]string) (present, absent map[table.Role]string) {
	present, absent = map[table.Role]string{}, map[table.Role]string{}
	for role, name := range roles {
		if _, err := t.Lookup(name); err == nil {
			present[role] = name
		} else {
			absent[role] = name
		}
	}
	return present, absent
}

// Connect opens a SQLite file.
func (o Options) Connect(path string, access database.Access) (*database.Conn, error) {
	conn, err := database.Open(path, access, cmp.Or(o.Wait, database.DefaultWait))
	return conn, inFile(path, err)
}

// Read returns the register of any kind of file, to learn from.
func Read(ctx context.Context, path string, opts Options) (*table.Table, error) {
	file, err := Open(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	return file.Table, file.Close()
}

// ReadHistory returns the register that another is to learn from, and the options left for that
// other. The history takes Finished, and a mapped column need be in only one of the two.
func ReadHistory(ctx context.Context, path, sheet string, opts Options) (*table.Table, Options, error) {
	history := Options{Sheet: sheet, Finished: opts.Finished, Password: opts.Password, Wait: opts.Wait, optional: opts.Map}
	history.Named, history.Decimal = opts.Named, opts.Decimal
	t, err := Read(ctx, path, history)
	if err == nil {
		opts.optional, opts.Map = partMap(t, opts.Map)
		opts.Finished = ""
	}
	return t, opts, err
}

// File is a register that has been read whole, with what it takes to write its file back.
type File struct {
	Table    *table.Table
	CSV      *CSV           // nil unless it is one
	Workbook *xlsx.Workbook // likewise
}

// Open reads the register of any kind of file.
func Open(ctx context.Context, path string, opts Options) (*File, error) {
	format, err := Sniff(path)
	if err != nil {
		return nil, err
	}
	file := new(File)
	if format == SQLite {
		file.Table, err = readDatabase(ctx, path, opts)
		return file, err
	}
	grids, err := file.grids(path, format, opts)
	if err == nil {
		file.Table, err = opts.apply(func(o table.Options) (*table.Table, error) { return findTable(grids, format, o, opts.AnyTable) })
	}
	if err == nil {
		err = markRows(ctx, file.Table, opts)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// Close releases the file. Its table stays usable.
func (f *File) Close() error {
	if f.Workbook == nil {
		return nil
	}
	return f.Workbook.Close()
}

func (f *File) grids(path string, format Format, opts Options) (grids []*table.Grid, err error) {
	if format == Workbook {
		if f.Workbook, err = xlsx.Open(path, func() (string, error) { return opts.Password(path) }); err != nil {
			return nil, err
		}
		return f.Workbook.Grids(opts.Sheet)
	}
	var r io.Reader = os.Stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return nil, inFile(path, err)
		}
		defer file.Close()
		r = file
	}
	if format == ARFF {
		grid, err := ReadARFF(r, path)
		return []*table.Grid{grid}, err
	}
	if f.CSV, err = ReadCSV(r, DisplayName(path)); err != nil {
		return nil, err
	}
	return []*table.Grid{f.CSV.Grid}, nil
}

func findTable(grids []*table.Grid, format Format, opts table.Options, anyTable bool) (*table.Table, error) {
	if format == ARFF && opts.Range == "" {
		return table.FromHeader(grids[0], opts)
	}
	t, err := table.Find(grids, opts)
	if !anyTable || !errors.Is(err, table.ErrNoRegister) {
		return t, err
	}
	var found []*table.Table
	for _, grid := range grids {
		if t, err = table.FindAny(grid, opts); err == nil {
			found = append(found, t)
		}
	}
	if visible := slices.DeleteFunc(slices.Clone(found), func(t *table.Table) bool { return t.Grid.Hidden }); len(visible) > 0 {
		found = visible
	}
	switch len(found) {
	case 0:
		if len(grids) > 1 {
			err = fmt.Errorf("%s: no sheet has a header with a row under it", grids[0].File)
		}
		return nil, err
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%s: sheets %q and %q both hold a table; choose one with --sheet", found[0].Grid.File, found[0].Grid.Sheet, found[1].Grid.Sheet)
}
