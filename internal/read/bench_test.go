package read

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/spatial"
)

const benchPoints = 1_000_000

// compare times Points and a peer in turn, and reports the first over the second.
func compare(b *testing.B, path string, peer func() error) {
	var ours, theirs time.Duration
	timed := func(total *time.Duration, work func() error) {
		runtime.GC()
		start := time.Now()
		if err := work(); err != nil {
			b.Fatal(err)
		}
		*total += time.Since(start)
	}
	for b.Loop() {
		timed(&ours, func() error {
			_, err := Points(b.Context(), path, Options{})
			return err
		})
		timed(&theirs, peer)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "x-peer")
}

// BenchmarkCSV should take at most half as long as encoding/csv with strconv.
func BenchmarkCSV(b *testing.B) {
	for _, form := range []struct{ name, header, row string }{
		{"millimetres", "x,y,z\n", "%.3f,%.3f,%.3f\n"},
		{"full-precision", "x,y,z\n", "%v,%v,%v\n"},
		{"with-text", "x,y,z,kind\n", "%.3f,%.3f,%.3f,walker\n"},
	} {
		b.Run(form.name, func(b *testing.B) {
			r, file := rand.New(rand.NewPCG(1, 2)), []byte(form.header)
			for range benchPoints {
				file = fmt.Appendf(file, form.row, r.Float64()*1000, r.Float64()*1000, r.Float64()*10)
			}
			path := save(b, "a.csv", string(file))
			compare(b, path, func() error { return readWithStandardLibrary(path) })
		})
	}
}

// readWithStandardLibrary is told the number of rows, and keeps only positions.
func readWithStandardLibrary(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	r := csv.NewReader(bufio.NewReaderSize(file, 64<<10))
	r.ReuseRecord = true
	points := make([]spatial.Vec, 0, benchPoints)
	for _, err = r.Read(); err == nil; {
		var cells []string
		var v [3]float64
		cells, err = r.Read()
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = strconv.ParseFloat(cells[i], 64)
		}
		if err == nil {
			points = append(points, spatial.Vec{X: v[0], Y: v[1], Z: v[2]})
		}
	}
	if errors.Is(err, io.EOF) && len(points) == benchPoints {
		return nil
	}
	return err
}

// BenchmarkPLY should take at most 3 times as long as os.ReadFile.
func BenchmarkPLY(b *testing.B) {
	const position = "property float x\nproperty float y\nproperty float z\n"
	for _, form := range []struct {
		name, properties string
		size             int
	}{
		{"float", position, 12},
		{"double", strings.ReplaceAll(position, "float", "double"), 24},
		{"coloured", position + "property uchar red\nproperty uchar green\nproperty uchar blue\n", 15},
	} {
		b.Run(form.name, func(b *testing.B) {
			file := fmt.Appendf(nil, "ply\nformat %s 1.0\nelement vertex %d\n%send_header\n", plyLittleEndian, benchPoints, form.properties)
			file = append(file, strings.Repeat("A", form.size*benchPoints)...)
			path := save(b, "a.ply", string(file))
			compare(b, path, func() error {
				_, err := os.ReadFile(path)
				return err
			})
		})
	}
}
