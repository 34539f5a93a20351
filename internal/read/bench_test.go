package read

import (
	"bufio"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/spatial"
)

const benchPoints = 1_000_000

// compare times Points and a peer in turn, and reports the ratio of their medians.
// Page faults cost more than the reading, so both get memory in the same state:
// all of it still mapped, or if cold none, as in a new process.
func compare(b *testing.B, path string, cold bool, peer func() error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // this also stops memory going back to the system
	var ours, theirs []time.Duration
	timed := func(times *[]time.Duration, work func() error) {
		if runtime.GC(); cold {
			debug.FreeOSMemory()
		}
		start := time.Now()
		if err := work(); err != nil {
			b.Fatal(err)
		}
		*times = append(*times, time.Since(start))
	}
	for b.Loop() {
		timed(&ours, func() error {
			_, err := Points(b.Context(), path, Options{})
			return err
		})
		timed(&theirs, peer)
	}
	our, their := float64(measure.Percentile(ours, 50)), float64(measure.Percentile(theirs, 50))
	b.ReportMetric(our, "ns/op")
	b.ReportMetric(their, "peer-ns/op")
	b.ReportMetric(our/their, "x-peer")
}

// BenchmarkCSV compares with encoding/csv with strconv.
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
			compare(b, path, false, func() error { return readWithStandardLibrary(path) })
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

// BenchmarkPLY compares with os.ReadFile.
func BenchmarkPLY(b *testing.B) {
	const position, colour = "float x,float y,float z", ",uchar red,uchar green,uchar blue"
	for _, form := range []struct{ name, properties string }{
		{"float", position},
		{"double", strings.ReplaceAll(position, "float", "double")},
		{"coloured", position + colour},
		{"scan", "int id," + position + ",float nx,float ny,float nz" + colour + ",ushort intensity"},
	} {
		for _, memory := range []string{"warm", "cold"} {
			b.Run(form.name+"/"+memory, func(b *testing.B) {
				path := save(b, "a.ply", cloud(plyLittleEndian, benchPoints, form.properties, ""))
				compare(b, path, memory == "cold", func() error {
					_, err := os.ReadFile(path)
					return err
				})
			})
		}
	}
}

// cloud returns a binary PLY file whose vertex i has i + k in its property k, as
// far as the type can hold that. More of the header may follow the vertices.
func cloud(format string, count int, properties, more string) string {
	var order binary.AppendByteOrder = binary.LittleEndian
	if format == plyBigEndian {
		order = binary.BigEndian
	}
	file := fmt.Appendf(nil, "ply\nformat %s 1.0\nelement vertex %d\nproperty %s\n%send_header\n",
		format, count, strings.ReplaceAll(properties, ",", "\nproperty "), more)
	var types []scalar
	for property := range strings.SplitSeq(properties, ",") {
		types = append(types, scalarNames[strings.Fields(property)[0]])
	}
	for i := range count {
		for k, t := range types {
			switch v := i + k; t {
			case plyFloat64:
				file = order.AppendUint64(file, math.Float64bits(float64(v)))
			case plyFloat32:
				file = order.AppendUint32(file, math.Float32bits(float32(v)))
			case plyInt32:
				file = order.AppendUint32(file, uint32(v))
			case plyUint16:
				file = order.AppendUint16(file, uint16(v))
			default:
				file = append(file, byte(v))
			}
		}
	}
	return string(file)
}
