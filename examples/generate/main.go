// Generate writes the data files of the example scenes to a folder.
package main

//go:generate go run . ../data

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	for name, contents := range files() {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(contents), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func files() map[string]string {
	junctions, streets := city()
	people, stops := day(junctions)
	return map[string]string{
		"day_people.csv":     people,
		"day_stops.csv":      stops,
		"city_junctions.csv": junctions,
		"city_streets.csv":   streets,
		"hills.csv":          hills(),
		"travellers.csv":     travellers(),
		"plain.csv":          plain(),
		"army.csv":           army(),
		"hall.map":           hall(),
		"audience.csv":       audience(),
		"circuit.csv":        circuit(),
		"stadium.wkt":        stadium(),
	}
}

// A table is a CSV file being written.
type table struct{ strings.Builder }

func newTable(header string) *table {
	t := &table{}
	fmt.Fprintln(t, header)
	return t
}

// row writes numbers to two decimals, which also hides how machines differ.
func (t *table) row(numbers ...float64) { fmt.Fprintln(t, cells(numbers...)) }

func cells(numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, v := range numbers {
		hundredths := int(math.Round(v * 100)) // an int has no negative zero
		texts[i] = strconv.FormatFloat(float64(hundredths)/100, 'f', -1, 64)
	}
	return strings.Join(texts, ",")
}
