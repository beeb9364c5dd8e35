package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	pretty "github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ballpark-go/ballpark/core/table"
)

// printFlags say how a command's result is shown.
type printFlags struct {
	json, quiet bool
}

func (f *printFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	cmd.Flags().BoolVarP(&f.quiet, "quiet", "q", false, "print no progress and no summary of what was written")
}

// print shows a result as JSON or as sections, whichever the flags ask for.
func (f *printFlags) print(w io.Writer, result any, sections []table.Section) error {
	if f.json {
		return printJSON(w, result)
	}
	return printSections(w, sections)
}

// progress returns a callback that draws a bar on standard error, and a function that clears it.
// Only work that lasts gets a bar, and only on a terminal.
func (f *printFlags) progress(label string) (report func(done, total int), finish func()) {
	visible := !f.quiet && term.IsTerminal(int(os.Stderr.Fd()))
	bar := progressbar.NewOptions(1,
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(visible),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	from := time.Now().Add(500 * time.Millisecond)
	report = func(done, total int) {
		if visible && done < total && time.Now().After(from) {
			bar.ChangeMax(total)
			_ = bar.Set(done) // a bar that cannot be drawn is no reason to stop
		}
	}
	return report, func() { _ = bar.Clear() }
}

// printJSON writes a value as one line.
func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printSections writes sections as headed blocks of text.
func printSections(w io.Writer, sections []table.Section) error {
	var out strings.Builder
	for i, section := range sections {
		if i > 0 {
			out.WriteString("\n")
		}
		indent := ""
		if section.Title != "" {
			out.WriteString(printable(section.Title) + "\n")
			indent = "  "
		}
		for _, line := range section.Lines {
			out.WriteString(indent + printable(line) + "\n")
		}
		for line := range strings.Lines(align(section.Header, section.Rows)) {
			out.WriteString(indent + strings.TrimRight(line, " \n") + "\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// align lays rows out in columns, with numbers to the right.
func align(header []string, rows [][]table.Entry) string {
	writer := pretty.NewWriter()
	style := writer.Style()
	style.Format.Header = text.FormatDefault
	style.Options = pretty.Options{SeparateColumns: true, SeparateHeader: true}
	style.Box = pretty.BoxStyle{MiddleHorizontal: "-", MiddleSeparator: "  ", MiddleVertical: "  "}

	var names pretty.Row
	for _, name := range header {
		names = append(names, printable(name))
	}
	if names != nil {
		writer.AppendHeader(names)
	}
	width := 0
	for _, row := range rows {
		cells := make(pretty.Row, len(row))
		for i, entry := range row {
			cells[i] = printable(entry.String())
		}
		writer.AppendRow(cells)
		width = max(width, len(row))
	}
	var columns []pretty.ColumnConfig
	for i := range width {
		if !slices.ContainsFunc(rows, func(row []table.Entry) bool { return i < len(row) && row[i].Kind == table.Text }) {
			columns = append(columns, pretty.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	writer.SetColumnConfigs(columns)
	return writer.Render()
}

// printable keeps a file's text from breaking a line or steering the terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// warnf tells the user something that is no part of the result.
func warnf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "ballpark:", printable(fmt.Sprintf(format, args...)))
}
