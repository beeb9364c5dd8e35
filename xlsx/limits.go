package xlsx

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// Excel's own limits.
const (
	maxRows       = 1 << 20
	maxColumns    = 1 << 14
	maxText       = 32767
	maxFormula    = 8192
	maxCellStyles = 65490
)

// Our limits, which docs/excel.md lists.
const (
	maxUnpacked   = 4 << 30
	maxInflation  = 250      // unpacked size over file size; real workbooks stay under 50
	smallWorkbook = 32 << 20 // may inflate by any amount
	maxCells      = 64_000_000
	maxMarkup     = 64 << 20 // of one row, or of a part that is not streamed
	maxTags       = 4_000_000
	maxDepth      = 100

	// excelize holds the whole workbook in memory to calculate a formula.
	maxCalculated     = 100_000
	maxCellsUsed      = 10_000_000 // by those formulas, in all
	maxCalculatedSize = 128 << 20
)

// A limitError says that a file is too large, where any other fault in reading says that it is damaged.
type limitError struct {
	limit string
}

func (e limitError) Error() string {
	return fmt.Sprintf("past the limit of %s; copy the register into a smaller workbook", e.limit)
}

func tooMany(limit int64, things string) error {
	return limitError{humanize.Comma(limit) + " " + things}
}

var errMarkup = limitError{humanize.IBytes(maxMarkup) + " of XML in one row or supporting part"}

// unreadable says what to do about a fault found in a part.
func unreadable(part string, err error) error {
	if errors.As(err, new(limitError)) {
		return fmt.Errorf("%s is %w", part, err)
	}
	return fmt.Errorf("%s is damaged (%w); repair the workbook in Excel and save it again", part, err)
}
