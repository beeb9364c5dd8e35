// Command estimate fits a model in SQL, and applies it in Go. Give it samples/register.db.
package main

import (
	"database/sql"
	"fmt"
	"log"
	"os"

	"github.com/ballpark-go/ballpark/core"
	_ "github.com/ballpark-go/ballpark/sqlext"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: estimate DATABASE")
	}
	if err := estimate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func estimate(path string) error {
	db, err := sql.Open("ballpark", "file:"+path+"?mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()

	var stored []byte
	err = db.QueryRow(`SELECT ballpark_fit('auto', actual_effort_hours, 'fp', fp)
		FROM projects WHERE status = 'Finished'`).Scan(&stored)
	if err != nil {
		return err
	}
	model, err := core.Load(stored)
	if err != nil {
		return err
	}
	bid := model.Estimate([]float64{350})
	fmt.Printf("350 function points: P50 %.0f hours, P80 %.0f\n", bid.P50, bid.P80)
	return nil
}
