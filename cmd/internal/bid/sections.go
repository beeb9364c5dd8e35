package bid

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/ballpark-go/ballpark/core"
	"github.com/ballpark-go/ballpark/core/table"
)

// Sections describes the answer for a person.
func (a *Answer) Sections() []table.Section {
	sections := []table.Section{a.figures()}
	if len(a.Drivers) > 0 {
		drivers := table.Section{Title: "What moved it, against a typical project", Header: []string{"Input", "This project", "Typical", "Effect"}}
		for _, driver := range a.Drivers {
			drivers.Rows = append(drivers.Rows, []table.Entry{
				table.TextEntry(driver.Input), table.TextEntry(driver.Value), table.TextEntry(driver.Typical),
				table.TextEntry(fmt.Sprintf("%+.0f%%", 100*(driver.Factor-1))),
			})
		}
		sections = append(sections, drivers)
	}
	if len(a.Similar) > 0 {
		similar := table.Section{Title: "Similar finished projects", Header: []string{"Project", a.model.SpelledUnit().Label("Actual " + a.model.Label)}}
		for _, project := range a.Similar {
			similar.Rows = append(similar.Rows, []table.Entry{table.TextEntry(project.Name), table.AmountEntry(project.Actual)})
		}
		sections = append(sections, similar)
	}
	if len(a.Notes) > 0 {
		sections = append(sections, table.Section{Title: "Notes", Lines: a.Notes})
	}
	return sections
}

func (a *Answer) figures() table.Section {
	m := a.model
	s := table.Section{Title: fmt.Sprintf("Estimate by %s, from %s", m.Method, english.Plural(m.Rows, "finished project", ""))}
	if a.Class != "" {
		s.Lines = append(s.Lines, fmt.Sprintf("Its %s is %s.", m.Label, a.Class))
	}
	if a.Quantiles == nil {
		return s
	}
	amount := m.SpelledUnit().Amount
	s.Lines = append(s.Lines, fmt.Sprintf("As likely under as over %s; 8 times in 10, between %s and %s.", amount(a.P50), table.AmountEntry(a.P10), amount(a.P90)))
	if m.Method != "auto" {
		s.Lines = append(s.Lines, fmt.Sprintf("The method's own figure is %s.", amount(a.Figure)))
	}
	if a.Interval != nil {
		s.Lines = append(s.Lines, fmt.Sprintf("Its class runs from %s to %s.", table.AmountEntry(a.Interval[0]), amount(a.Interval[1])))
	}
	if a.Student != nil {
		s.Lines = append(s.Lines, fmt.Sprintf("By least squares, its 95%% confidence interval is %s, and its prediction interval %s. Bid on the range below instead.",
			a.Student.Confidence, a.Student.Prediction))
	}
	if a.Chance != nil {
		s.Lines = append(s.Lines, fmt.Sprintf("The chance of staying within %s is %s.", amount(a.Budget), table.PercentEntry(*a.Chance)))
	}
	s.Header = []string{"", "P10", "P50", "P80", "P90", "Mean"}
	s.Rows = append(s.Rows, rangeRow(m.SpelledUnit().Label(m.Label), a.Quantiles))
	if a.Months != nil {
		s.Rows = append(s.Rows, rangeRow(a.Months.Unit.Label("duration"), a.Months))
	}
	if a.Cost != nil {
		s.Rows = append(s.Rows, rangeRow(a.Cost.Unit.Label("cost"), a.Cost))
	}
	return s
}

func rangeRow(label string, q *core.Quantiles) []table.Entry {
	row := []table.Entry{table.TextEntry(label)}
	for _, x := range []float64{q.P10, q.P50, q.P80, q.P90, q.Mean} {
		row = append(row, table.NumberEntry(x, table.Decimals(q.P50)))
	}
	return row
}
