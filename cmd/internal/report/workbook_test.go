package report

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/ballpark-go/ballpark/cmd/internal/sample"
	"github.com/ballpark-go/ballpark/core"
)

func TestWorkbookHasThePagesContentAndNativeCharts(t *testing.T) {
	page := samplePage(t, sample.Shipped(), core.Options{By: "Sector"})
	var file bytes.Buffer
	check(t, page.WriteWorkbook(&file))
	book, err := excelize.OpenReader(&file)
	check(t, err)
	defer book.Close()
	if diff := cmp.Diff(append(page.tabs(), dataSheet), book.GetSheetList()); diff != "" {
		t.Error(diff)
	}

	var charts int
	nextChart := func(wants string) {
		charts++
		stored, _ := book.Pkg.Load(fmt.Sprintf("xl/charts/chart%d.xml", charts))
		if xml, _ := stored.([]byte); !bytes.Contains(xml, []byte(wants)) {
			t.Errorf("chart %d lacks %s", charts, wants)
		}
	}
	for _, block := range page.Blocks {
		rows, err := book.GetRows(block.Tab)
		check(t, err)
		cells, wanted := slices.Concat(rows...), slices.Concat(block.Lines, block.Header)
		for _, entry := range slices.Concat(block.flattened().Rows...) {
			wanted = append(wanted, entry.String())
		}
		for _, text := range wanted {
			if text != "" && !slices.Contains(cells, text) {
				t.Errorf("sheet %s lacks %q", block.Tab, text)
			}
		}
		if block.Plot != nil && block.Plot.X.Log {
			nextChart(`<axId val="100000000"></axId><scaling><logBase val="10"/>`)
		} else if block.Plot != nil {
			nextChart("<scatterChart>")
		}
		if block.Bars != nil {
			nextChart("<barChart>")
		}
	}

	cells, err := book.SearchSheet("Projects ahead", awkwardName)
	check(t, err)
	if len(cells) != 1 {
		t.Fatalf("%d cells have the awkward name", len(cells))
	}
	if formula, err := book.GetCellFormula("Projects ahead", cells[0]); formula != "" || err != nil {
		t.Errorf("a name became the formula %q (%v)", formula, err)
	}
}
