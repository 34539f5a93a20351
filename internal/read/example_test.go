package read_test

import (
	"context"
	"fmt"

	"github.com/throng-sim/throng/internal/read"
)

func Example() {
	options := read.Options{Columns: map[string]string{"x": "Easting", "y": "Northing"}}
	data, err := read.Points(context.Background(), "testdata/yard.csv", options)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(data.Points, data.IDs, data.Columns.Find("name").Text)
	fmt.Println(data.Columns.Find("penalty").Numbers())
	// Output:
	// [{0 0 0} {1.5 2.25 0}] [7 9] [gate well]
	// [0 4.5] <nil>
}
