// Command validation runs the pedestrian model against measurements and the RiMEA
// guideline's tests, and writes docs/validation.md with its plots. Run it from the
// repository's root.
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/csv"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strconv"
	"text/template"

	"github.com/alecthomas/kong"
)

//go:embed page.md.tmpl
var pageText string

const measuredColor, ownColor, turnedColor = "#999", "#1f6fc8", "#e07b1a"

// doorAngles are in degrees. Only the first was used in calibration.
var doorAngles = [...]float64{0, 20, 45}

const doorSeeds = 3

// A page is what the template is filled with.
type page struct {
	Doors  []doorRow
	Narrow float64
	Bands  []bandRow
	Tests  []testRow
}

type doorRow struct {
	Width, Measured float64
	Flows           []string
}

type bandRow struct{ From, To, Measured, Own float64 }

type testRow struct {
	Name, Scene string
	verdict
}

func main() {
	var flags struct {
		Corridor string `arg:"" type:"existingfile" help:"The measured corridor: a CSV file with the columns density and speed."`
	}
	kong.Parse(&flags, kong.Description("Writes docs/validation.md and its plots."))
	log.SetFlags(0)
	if err := write(&lab{ctx: context.Background(), folder: "validation/scenes"}, flags.Corridor); err != nil {
		log.Fatal(err)
	}
}

func write(l *lab, corridorFile string) error {
	measured, err := readCorridor(corridorFile)
	if err != nil {
		return err
	}
	var p page
	doors, corridor := p.addDoors(l), p.addCorridor(l, measured)
	for _, test := range guidelineTests {
		p.Tests = append(p.Tests, testRow{test.Name, test.Scene, test.run(l, test.Scene)})
	}
	var text bytes.Buffer
	if err := cmp.Or(l.err, template.Must(template.New("page").Parse(pageText)).Execute(&text, p)); err != nil {
		return err
	}
	return cmp.Or(
		os.WriteFile("docs/images/doors.svg", doors, 0o644),
		os.WriteFile("docs/images/corridor.svg", corridor, 0o644),
		os.WriteFile("docs/validation.md", text.Bytes(), 0o644))
}

func (p *page) addDoors(l *lab) (svg []byte) {
	var square, turned []point
	for _, door := range measuredDoors {
		row := doorRow{Width: door.x, Measured: door.y}
		for _, degrees := range doorAngles {
			var mean float64
			for seed := range uint64(doorSeeds) {
				flow := l.door(door.x, degrees, seed)
				if mean += flow / doorSeeds; degrees == 0 {
					square = append(square, point{door.x - 0.04, flow})
				} else {
					turned = append(turned, point{door.x + 0.04, flow})
				}
			}
			row.Flows = append(row.Flows, fmt.Sprintf("%.2f (%+.0f%%)", mean, 100*(mean/door.y-1)))
		}
		p.Doors = append(p.Doors, row)
	}
	p.Narrow = l.door(0.6, 0, 0)
	return plot(axis{"Width of the gap, m", 6, 1}, axis{"People a second", 14, 2},
		series{"Measured", measuredColor, 8, measuredDoors}, series{"Throng", ownColor, 2.5, square}, series{"Throng, turned", turnedColor, 2.5, turned})
}

func (p *page) addCorridor(l *lab, measured []point) (svg []byte) {
	var own []point
	for _, run := range corridorRuns {
		own = append(own, l.corridor(run.x, run.y)...)
	}
	theirs, ours := meanSpeeds(measured), meanSpeeds(own)
	for _, band := range slices.Sorted(maps.Keys(theirs)) {
		if mean, ok := ours[band]; ok {
			p.Bands = append(p.Bands, bandRow{float64(band) * bandWidth, float64(band+1) * bandWidth, theirs[band].y, mean.y})
		}
	}
	return plot(axis{"People a square metre", 5, 1}, axis{"Speed, m/s", 2, 0.5},
		series{"Measured", measuredColor, 2, measured}, series{"Throng", ownColor, 2, own})
}

func readCorridor(path string) (samples []point, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) == 0 || !slices.Contains(rows[0], "density") || !slices.Contains(rows[0], "speed") {
		return nil, fmt.Errorf("%s needs a header with the columns density and speed", path)
	}
	for i, row := range rows[1:] {
		density, badDensity := strconv.ParseFloat(row[slices.Index(rows[0], "density")], 64)
		speed, badSpeed := strconv.ParseFloat(row[slices.Index(rows[0], "speed")], 64)
		if err := cmp.Or(badDensity, badSpeed); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+2, err)
		}
		samples = append(samples, point{density, speed})
	}
	return samples, nil
}
