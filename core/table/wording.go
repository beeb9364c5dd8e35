package table

import "strings"

// YesOrNo returns a summary cell that says whether something holds.
func YesOrNo(holds bool) Entry {
	if holds {
		return TextEntry("yes")
	}
	return TextEntry("no")
}

// Amount writes x with the unit, where that is known: "1,200 hours".
func (u Unit) Amount(x float64) string {
	return strings.TrimSpace(AmountEntry(x).String() + " " + string(u))
}

// Label writes a heading with the unit, where that is known and says more: "effort (hours)".
func (u Unit) Label(heading string) string {
	if strings.HasSuffix(Key(heading), Key(string(u))) {
		return heading
	}
	return heading + " (" + string(u) + ")"
}
