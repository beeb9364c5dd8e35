package sqlext_test

import (
	"database/sql"
	"fmt"
	"log"

	"github.com/mattn/go-sqlite3"

	"github.com/ballpark-go/ballpark/sqlext"
)

func Example() {
	db, err := sql.Open("ballpark", ":memory:")
	if err != nil {
		log.Fatal(err)
	}
	var band string
	var hours float64
	err = db.QueryRow("SELECT smml_class(40, 30, 20, 35, 5), ucp_effort(6, 10, 15, 9, 0.81, 0.84)").Scan(&band, &hours)
	fmt.Printf("%s %.3f %v\n", band, hours, err)
	// Output: M1 4953.312 <nil>
}

func ExampleConnectHook() {
	own := &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		conn.SetLimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
		return sqlext.ConnectHook(conn)
	}}
	sql.Register("own", own)
	db, err := sql.Open("own", ":memory:")
	if err != nil {
		log.Fatal(err)
	}
	var band string
	err = db.QueryRow("SELECT size_class(350)").Scan(&band)
	fmt.Println(band, err)
	// Output: M2 <nil>
}
