package learn

import "slices"

// newRows returns a zeroed matrix whose rows lie side by side in memory.
func newRows(count, width int) [][]float64 {
	rows, all := make([][]float64, count), make([]float64, count*width)
	for i := range rows {
		rows[i] = all[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}

// hasShape reports whether a decoded matrix has so many rows of that width.
func hasShape(rows [][]float64, count, width int) bool {
	return len(rows) == count && !slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != width })
}

// dot is floats.Dot for predictions: gonum's assembly would move a caller's row to the heap.
func dot(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
