package xlsx

import (
	"math"
	"strconv"

	"github.com/ballpark-go/ballpark/core/table"
)

// A cellWriter spells cells. Text is written inline, so the shared strings stay as they are,
// and as a string, so that no reader takes it for a formula.
type cellWriter struct {
	prefix   string
	calendar calendar
}

// A newCell is a cell to write.
type newCell struct {
	table.Cell
	column  string
	row     int
	style   int
	formula string
}

func (w cellWriter) append(out []byte, c *newCell) []byte {
	out = strconv.AppendInt(appendAll(out, "<", w.prefix, `c r="`, c.column), int64(c.row+1), 10)
	if c.style != 0 {
		out = strconv.AppendInt(append(out, `" s="`...), int64(c.style), 10)
	}
	if math.IsNaN(c.Number) || math.IsInf(c.Number, 0) {
		c.Cell = table.Cell{Kind: table.Error, Text: "#NUM!"}
	}
	isText := c.Kind == table.Text || c.Kind == table.Blank || c.Kind == table.Uncalculated
	switch {
	case isText && c.formula != "":
		out = append(out, `" t="str">`...)
	case c.Kind == table.Text:
		out = appendAll(out, `" t="inlineStr"><`, w.prefix, "is><", w.prefix, `t xml:space="preserve">`)
		return appendAll(appendText(out, c.Text), "</", w.prefix, "t></", w.prefix, "is></", w.prefix, "c>")
	case isText:
		return append(out, `"/>`...)
	case c.Kind == table.Bool:
		out = append(out, `" t="b">`...)
	case c.Kind == table.Error:
		out = append(out, `" t="e">`...)
	default:
		out = append(out, `">`...)
	}
	if c.formula != "" {
		out = appendAll(appendText(appendAll(out, "<", w.prefix, "f>"), c.formula), "</", w.prefix, "f>")
	}
	out = appendAll(out, "<", w.prefix, "v>")
	switch c.Kind {
	case table.Number, table.Bool:
		out = strconv.AppendFloat(out, c.Number, 'G', -1, 64)
	case table.Date:
		out = strconv.AppendFloat(out, w.calendar.serial(c.Number), 'G', -1, 64)
	default:
		out = appendText(out, c.Text)
	}
	return appendAll(out, "</", w.prefix, "v></", w.prefix, "c>")
}
