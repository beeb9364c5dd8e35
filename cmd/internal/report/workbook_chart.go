package report

import (
	"fmt"

	"github.com/xuri/excelize/v2"

	"github.com/ballpark-go/ballpark/cmd/internal/look"
	"github.com/ballpark-go/ballpark/core/table"
)

const (
	dataSheet  = "Chart data"
	chartWidth = 900 // pixels

	blue, pale, warm, grey = "2F6DB5", "A9C7EA", "B8500F", "556170"
)

// chartData is the sheet from which every chart takes its numbers.
type chartData struct {
	*sheet
	column int
}

func newChartData(book *look.Workbook) *chartData {
	book.AddSheet(dataSheet)
	return &chartData{sheet: &sheet{Workbook: book, name: dataSheet}}
}

// add writes a column, and returns references to its header and to its values.
func (d *chartData) add(header string, cells []table.Cell) (name, values string) {
	d.row = 0
	d.put(d.column, table.TextCell(header), d.HeaderStyle(false))
	for _, cell := range cells {
		d.row++
		d.put(d.column, cell, 0)
	}
	letter := table.ColumnName(d.column)
	d.Check(d.SetColWidth(dataSheet, letter, letter, 2*numberWidth))
	d.column++
	return fmt.Sprintf("'%s'!$%s$1", dataSheet, letter), fmt.Sprintf("'%s'!$%s$2:$%[2]s$%d", dataSheet, letter, len(cells)+1)
}

func (d *chartData) plot(plot *Plot) *excelize.Chart {
	x, y := plot.scales()
	chart := &excelize.Chart{
		Type:      excelize.Scatter,
		Dimension: excelize.ChartDimension{Width: chartWidth, Height: 440},
		Format:    excelize.GraphicOptions{AltText: plot.Alt},
		Legend:    excelize.ChartLegend{Position: "right"},
		XAxis:     chartAxis(plot.X, x.high),
		YAxis:     chartAxis(plot.Y, y.high),
	}
	// excelize has no logarithmic horizontal axis, and a plot with two such axes needs them alike.
	if !plot.X.Log {
		chart.XAxis.Minimum, chart.XAxis.Maximum = &x.low, &x.high
		if plot.Y.Log {
			chart.YAxis.LogBase = 10
		}
	}
	for _, series := range plot.Series {
		var xs, ys []table.Cell
		for _, point := range series.Points {
			xs, ys = append(xs, table.NumberCell(point.X)), append(ys, table.NumberCell(point.Y))
		}
		drawn := markedSeries(series.Mark)
		_, drawn.Categories = d.add(plot.X.Label, xs)
		drawn.Name, drawn.Values = d.add(series.Name, ys)
		chart.Series = append(chart.Series, drawn)
	}
	return chart
}

func markedSeries(mark Mark) excelize.ChartSeries {
	none := excelize.ChartMarker{Symbol: "none"}
	switch mark {
	case Rings:
		return excelize.ChartSeries{Marker: excelize.ChartMarker{Symbol: "diamond", Size: 8, Fill: fill(warm)}}
	case Line:
		return excelize.ChartSeries{Marker: none, Fill: fill(blue), Line: excelize.LineOptions{Type: excelize.LineSolid, Width: 2.5}}
	case Guide:
		return excelize.ChartSeries{Marker: none, Fill: fill(grey), Line: excelize.LineOptions{Type: excelize.LineSolid, Dash: excelize.LineDashDash, Width: 1}}
	}
	return excelize.ChartSeries{Marker: excelize.ChartMarker{Symbol: "circle", Size: 6, Fill: fill(blue)}}
}

// bars stacks the steps between a row's values. The first step of a range is unseen, so its bar floats.
func (d *chartData) bars(block Block) *excelize.Chart {
	const maxBars = 30
	rows, columns := block.Rows[:min(len(block.Rows), maxBars)], block.Bars.Columns
	first := rows[0][columns[0]]
	chart := &excelize.Chart{
		Type:       excelize.BarStacked,
		Dimension:  excelize.ChartDimension{Width: chartWidth, Height: uint(100 + 20*len(rows))},
		Format:     excelize.GraphicOptions{AltText: block.Title},
		Legend:     excelize.ChartLegend{Position: "none"},
		VaryColors: new(false),
		GapWidth:   new(uint(60)),
		XAxis:      excelize.ChartAxis{ReverseOrder: true, Font: excelize.Font{Color: grey}},
		YAxis:      chartAxis(Axis{Label: block.Bars.Label, Percent: first.Format.Percent}, first.Number),
	}
	fills := []excelize.Fill{fill(blue)}
	if len(columns) > 1 {
		fills = []excelize.Fill{{Type: "pattern", Pattern: 1}, fill(blue), fill(pale)}
	}
	cells := make([]table.Cell, len(rows))
	for i, row := range rows {
		cells[i] = row[0].Cell
	}
	_, names := d.add(block.Header[0], cells)
	reached := make([]float64, len(rows))
	for step, column := range columns {
		for i, row := range rows {
			cells[i] = table.NumberCell(row[column].Number - reached[i])
			reached[i] = row[column].Number
		}
		series := excelize.ChartSeries{Categories: names, Fill: fills[step]}
		series.Name, series.Values = d.add("Step to "+block.Header[column], cells)
		chart.Series = append(chart.Series, series)
	}
	return chart
}

func chartAxis(axis Axis, magnitude float64) excelize.ChartAxis {
	format := table.Format{Percent: axis.Percent}
	if !axis.Percent && magnitude < 100 {
		format.Decimals = -1
	}
	font := excelize.Font{Color: grey}
	return excelize.ChartAxis{
		MajorGridLines: true,
		Font:           font,
		NumFmt:         excelize.ChartNumFmt{CustomNumFmt: look.NumberFormat(format)},
		Title:          excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: axis.Label, Font: &font}}},
	}
}

func fill(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}
