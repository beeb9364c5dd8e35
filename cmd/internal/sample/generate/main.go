// Command generate writes the sample register into a folder, in each format.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/ballpark-go/ballpark/cmd/internal/sample"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	for _, name := range []string{"register.xlsx", "register.db", "register.csv"} {
		if err := sample.Shipped().Save(filepath.Join(os.Args[1], name)); err != nil {
			log.Fatal(err)
		}
	}
}
