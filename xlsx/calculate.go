package xlsx

import (
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/ballpark-go/ballpark/core/table"
)

// A formulaCell is where a formula has no stored result.
type formulaCell struct {
	row, column, style int
}

// calculate works out the formulas that have no stored result. Those that it cannot stay Uncalculated.
func (b *Workbook) calculate(sheets []*sheet) {
	count := 0
	for _, s := range sheets {
		count += len(s.unresolved)
	}
	if count == 0 || count > maxCalculated || b.unpacked > maxCalculatedSize {
		return
	}
	defer func() { _ = recover() }() // A fault in excelize must not cost the cells that were read.
	file, err := excelize.OpenReader(io.NewSectionReader(b.bytes, 0, b.bytes.Size()), excelize.Options{
		RawCellValue: true, UnzipSizeLimit: maxCalculatedSize,
		UnzipXMLSizeLimit: maxCalculatedSize, // or it would spill decrypted sheets into temporary files
	})
	if err != nil {
		return
	}
	defer file.Close()
	for _, s := range sheets {
		for _, c := range s.unresolved {
			result, err := file.CalcCellValue(s.name, table.CellName(c.row, c.column), excelize.Options{RawCellValue: true})
			cell := b.values.calculated(result, err, c.style)
			cell.Formula = true
			s.grid.Rows[c.row][c.column] = cell
		}
		s.unresolved = nil
	}
}

func (v *values) calculated(result string, err error, style int) table.Cell {
	if err != nil {
		// Other errors may only mean that excelize lacks a function.
		if code := err.Error(); code == "#DIV/0!" || code == "#N/A" {
			return table.Cell{Kind: table.Error, Text: code}
		}
		return table.Cell{Kind: table.Uncalculated}
	}
	if x, ok := finite(result); ok {
		return v.number(x, style)
	}
	if result == "TRUE" || result == "FALSE" {
		return boolCell(result == "TRUE")
	}
	return table.TextCell(result)
}
