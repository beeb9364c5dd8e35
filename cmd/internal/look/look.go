// Package look gives the workbooks that Ballpark builds from nothing one appearance.
package look

import (
	"cmp"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ballpark-go/ballpark/core/table"
)

const navy, grey, white = "1F3A5F", "5B6675", "FFFFFF"

// Workbook is a new workbook that keeps the first error, so that laying one out reads as a list of steps.
type Workbook struct {
	*excelize.File
	err error
}

// NewWorkbook returns a workbook with one sheet.
func NewWorkbook(sheet string) *Workbook {
	book := &Workbook{File: excelize.NewFile()}
	book.Check(book.SetSheetName("Sheet1", sheet))
	book.Check(book.SetDocProps(&excelize.DocProperties{Creator: "Ballpark"}))
	book.AddSheet(sheet)
	return book
}

// AddSheet adds a sheet that prints one landscape page wide.
func (b *Workbook) AddSheet(sheet string) {
	_, err := b.NewSheet(sheet)
	b.Check(err)
	b.Check(b.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.Check(b.SetPageLayout(sheet, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToHeight: new(0)}))
}

// Check notes the result of a step.
func (b *Workbook) Check(err error) { b.err = cmp.Or(b.err, err) }

// Finish writes the workbook, unless a step failed.
func (b *Workbook) Finish(w io.Writer) error {
	if b.err != nil {
		return b.err
	}
	return b.Write(w)
}

// Style returns the number of a style, adding it if it is new.
func (b *Workbook) Style(style excelize.Style) int {
	id, err := b.NewStyle(&style)
	b.Check(err)
	return id
}

// TitleStyle is for a title of the given size in points.
func (b *Workbook) TitleStyle(size float64) int {
	return b.Style(excelize.Style{Font: &excelize.Font{Family: "Calibri", Bold: true, Size: size, Color: navy}})
}

// NoteStyle is for a line of explanation.
func (b *Workbook) NoteStyle() int {
	return b.Style(excelize.Style{Font: &excelize.Font{Family: "Calibri", Size: 11, Italic: true, Color: grey}})
}

// HeaderStyle is for the header of a column of numbers or of text.
func (b *Workbook) HeaderStyle(numbers bool) int {
	alignment := excelize.Alignment{Horizontal: "left", Vertical: "top", WrapText: true}
	if numbers {
		alignment.Horizontal = "right"
	}
	return b.Style(excelize.Style{
		Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: true, Color: white},
		Fill:      excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{navy}},
		Alignment: &alignment,
	})
}

// NumberFormat returns a spreadsheet's code for a format.
func NumberFormat(format table.Format) string {
	code := "#,##0"
	switch {
	case format.Decimals < 0:
		return "General"
	case format.Decimals > 0:
		code += "." + strings.Repeat("0", format.Decimals)
	}
	if format.Percent {
		code += "%"
	}
	return code
}

// NumberStyle is for a cell that shows a number in the given format.
func (b *Workbook) NumberStyle(format table.Format) int {
	return b.Style(excelize.Style{CustomNumFmt: new(NumberFormat(format))})
}
