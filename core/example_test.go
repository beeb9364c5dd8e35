package core_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ballpark-go/ballpark/core"
	"github.com/ballpark-go/ballpark/core/table"
)

func ExampleFit() {
	grid := &table.Grid{File: "history", Rows: [][]table.Cell{{table.TextCell("fp"), table.TextCell("Effort (h)")}}}
	for _, project := range [][2]float64{
		{120, 900}, {340, 3100}, {80, 520}, {560, 4400}, {210, 2050}, {150, 1100}, {430, 3900}, {270, 1900},
	} {
		grid.Rows = append(grid.Rows, []table.Cell{table.NumberCell(project[0]), table.NumberCell(project[1])})
	}
	history, err := table.FromHeader(grid, table.Options{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := core.Fit(context.Background(), history, core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	bid := []float64{350}
	fmt.Printf("P50 %.0f %s, P80 %.0f\n", model.Quantile(bid, 0.5), model.Unit, model.Quantile(bid, 0.8))
	fmt.Printf("%.0f%% chance within 3,500\n", 100*model.Chance(bid, 3500))
	// Output:
	// P50 2893 hours, P80 3304
	// 88% chance within 3,500
}
