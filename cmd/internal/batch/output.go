package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/ballpark-go/ballpark/cmd/internal/safefile"
	"github.com/ballpark-go/ballpark/cmd/internal/source"
)

// Stdout is the output that stands for CSV on standard output.
const Stdout = "-"

// copyMark goes before the extension of an annotated copy.
const copyMark = ".ballpark"

func isCopy(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(path, filepath.Ext(path)), copyMark)
}

// usualOutput returns the name of an input's annotated copy. A database in another folder keeps its name.
func (t Task) usualOutput(format source.Format) string {
	extension := filepath.Ext(t.Input)
	name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(t.Input), extension), copyMark)
	if format != source.SQLite {
		name += copyMark
	}
	if format == source.ARFF {
		extension = ".csv"
	}
	return filepath.Join(cmp.Or(t.Folder, filepath.Dir(t.Input)), name+extension)
}

// converts reports whether a file of another kind is to be written as CSV.
func (a *annotation) converts() bool {
	return a.format != source.Delimited && a.Output != a.Input && (a.Output == Stdout || strings.EqualFold(filepath.Ext(a.Output), ".csv"))
}

// chooseOutput settles where the result goes, and checks before any work that it may go there.
func (a *annotation) chooseOutput() (err error) {
	named := a.Output != "" || a.Folder != ""
	var target *safefile.Target
	switch {
	case a.Input == source.Stdin && (a.InPlace || a.Folder != ""):
		return errors.New("standard input has no file of its own; give -o a file name, or neither -o nor --in-place")
	case a.InPlace && a.format == source.ARFF:
		return fmt.Errorf("%s: ARFF is only read; leave out --in-place to get a CSV file", a.Input)
	case a.Output == Stdout, !named && a.Input == source.Stdin:
		a.Output = Stdout
	case a.InPlace, !named && a.format == source.SQLite:
		a.Output = a.Input
		if target, err = safefile.InPlace(a.Input); a.format == source.SQLite {
			a.result.Output = a.Output
			return err
		}
	case !named && isCopy(a.Input):
		return fmt.Errorf("%s is already an annotated copy; pass --in-place to bring its Ballpark columns up to date, or name a new copy with -o", a.Input)
	default:
		a.Output = cmp.Or(a.Output, a.usualOutput(a.format))
		if err := a.checkOutputName(); err != nil {
			return err
		}
		target, err = safefile.New(a.Output, a.Force, append([]string{a.Input}, a.Protected...)...)
	}
	switch a.result.Output = a.Output; {
	case a.DryRun:
		a.save = writeTo(io.Discard)
	case a.Output == Stdout:
		a.save = writeTo(a.Stdout)
	default:
		a.save = target.Write
	}
	return err
}

func writeTo(w io.Writer) func(context.Context, func(io.Writer) error) error {
	return func(_ context.Context, write func(io.Writer) error) error { return write(w) }
}

// checkOutputName refuses a name that would belie the file's content.
func (a *annotation) checkOutputName() error {
	claimed, extension := source.Named(a.Output), filepath.Ext(a.Input)
	switch {
	case a.converts():
	case a.format == source.ARFF, a.format == source.Delimited && claimed != "" && claimed != source.Delimited:
		return fmt.Errorf("%s: the output of a %s file is CSV; give -o a name that ends in .csv", a.Output, a.format)
	case a.format == source.Workbook && source.Named(a.Input) == source.Workbook && !strings.EqualFold(filepath.Ext(a.Output), extension),
		claimed != "" && claimed != a.format && !strings.EqualFold(filepath.Ext(a.Output), extension):
		return fmt.Errorf("%s: give -o a name that ends in %s, as %s does, or in .csv", a.Output, cmp.Or(extension, "no extension"), a.Input)
	}
	return nil
}
