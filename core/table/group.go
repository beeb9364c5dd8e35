package table

import "cmp"

// headers returns the headers of a whole grid row. Those in the given columns are completed from
// the row of groups above, if there is one: "Actual" under "Effort" becomes "Effort Actual".
func (s *sheet) headers(top int, columns []int) []string {
	headers := make([]string, max(len(s.grid.Rows[top]), columns[len(columns)-1]+1))
	uses := map[string]int{}
	for col := range headers {
		headers[col] = tidy(s.grid.Cell(top, col).String())
	}
	for _, col := range columns {
		uses[Key(headers[col])]++
	}
	groups := s.groups(top-1, columns)
	for i, col := range columns {
		switch header, group := headers[col], groups[i]; {
		case group == "", Key(group) == Key(header):
		case header == "":
			if !s.grid.Cell(top-1, col).isBlank() {
				headers[col] = group
			}
		case uses[Key(header)] > 1, needsGroup(header, group):
			headers[col] = group + " " + header
		}
	}
	return headers
}

// needsGroup reports whether a header means something else with its group, or is just a unit.
func needsGroup(header, group string) bool {
	alone, together := readHeading(header), readHeading(group+" "+header)
	if header[0] == '(' || header[0] == '[' {
		return true
	}
	was, is := alone.likeliest(), together.likeliest()
	if was.role == is.role {
		return is.role.in(amounts) && alone.unit() == "" && together.unit() != ""
	}
	contradicts := together.has("planned") && together.has("actual")
	return together.unknown == 0 && !contradicts && (!is.loose || was.role.in(results) || was.role == Estimate)
}

// groups returns the label in a row over each column. A label covers its merged cells or, in a
// file that has no merges, the blank cells after it. A title is no group.
func (s *sheet) groups(row int, columns []int) []string {
	groups := make([]string, len(columns))
	first, last := columns[0], columns[len(columns)-1]
	if s.filled(row, first+1, last) == 0 || len(s.grid.Merges) == 0 && s.filled(row, first, last) == 1 {
		return groups
	}
	label, reach := "", -1
	for i, col := range columns {
		if cell := s.grid.Cell(row, col); !cell.isBlank() {
			if cell.Kind != Text || isNumber(cell) {
				return make([]string, len(columns))
			}
			label, reach = tidy(cell.Text), last
			if len(s.grid.Merges) > 0 {
				reach = s.mergeAt(row, col).Right
			}
		}
		if col <= reach {
			groups[i] = label
		}
	}
	return groups
}

// mergeAt returns the merged block that starts at a cell, or else the cell alone.
func (s *sheet) mergeAt(row, col int) Rect {
	return cmp.Or(s.merges[[2]int{row, col}], Rect{row, col, row, col})
}
