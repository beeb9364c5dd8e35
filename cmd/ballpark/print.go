package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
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
		grid := textGrid{header: section.Header}
		for _, row := range section.Rows {
			grid.addRow(len(row), func(col int) (string, bool) { return row[col].String(), row[col].Kind == table.Text })
		}
		out.WriteString(grid.render(indent))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// textGrid lays rows out in columns. Those that hold only numbers are set to the right.
type textGrid struct {
	header  []string
	rows    []pretty.Row
	columns []pretty.ColumnConfig
}

func (g *textGrid) addRow(width int, cell func(col int) (shown string, isText bool)) {
	row := make(pretty.Row, width)
	for col := range row {
		if col == len(g.columns) {
			g.columns = append(g.columns, pretty.ColumnConfig{Number: col + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
		shown, isText := cell(col)
		if row[col] = printable(shown); isText {
			g.columns[col].Align, g.columns[col].AlignHeader = text.AlignLeft, text.AlignLeft
		}
	}
	g.rows = append(g.rows, row)
}

func (g *textGrid) render(indent string) string {
	writer := pretty.NewWriter()
	style := writer.Style()
	style.Format.Header = text.FormatDefault
	style.Options = pretty.Options{SeparateColumns: true, SeparateHeader: true}
	style.Box = pretty.BoxStyle{MiddleHorizontal: "-", MiddleSeparator: "  ", MiddleVertical: "  "}
	if g.header != nil {
		header := make(pretty.Row, len(g.header))
		for col, name := range g.header {
			header[col] = printable(name)
		}
		writer.AppendHeader(header)
	}
	writer.AppendRows(g.rows)
	writer.SetColumnConfigs(g.columns)
	var out strings.Builder
	for line := range strings.Lines(writer.Render()) {
		out.WriteString(indent + strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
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
