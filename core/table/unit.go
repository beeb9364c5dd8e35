package table

// Unit is what a column is measured in. The zero value is unknown. A currency, or a unit that
// Ballpark does not know, keeps the user's own text.
type Unit string

// Units that convert. For effort, days, weeks, months and years are those of one person.
const (
	Hours  Unit = "hours"
	Days   Unit = "days"
	Weeks  Unit = "weeks"
	Months Unit = "months"
	Years  Unit = "years"
	Lines  Unit = "lines"
	KLOC   Unit = "kloc"
)

// WorkingHours returns the hours of effort in one u, with COCOMO's month of 152, or 0 for other units.
func (u Unit) WorkingHours() float64 {
	switch u {
	case Hours:
		return 1
	case Days:
		return 8
	case Weeks:
		return 40
	case Months:
		return 152
	case Years:
		return 12 * 152
	}
	return 0
}
