package scene

import (
	"fmt"
	"math"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
)

// These are the engine's limits, checked here for the sake of the line.
const maxCoordinate, maxScale = 1e15, 1e9

func pair(v document.Value, shape string) [2]float64 {
	if v.Len() != 2 {
		v.Want(shape)
		return [2]float64{}
	}
	return [2]float64{v.Item(0).Number(0), v.Item(1).Number(0)}
}

// pairs reads a list of at least one pair.
func pairs(v document.Value, shape string) [][2]float64 {
	if v.Len() == 0 {
		v.Want("a list of " + shape + " pairs")
	}
	all := make([][2]float64, v.Len())
	for i, item := range v.Items() {
		all[i] = pair(item, shape)
	}
	return all
}

func point(v document.Value) throng.Vec {
	var xyz [3]float64
	if v.Len() != 2 && v.Len() != 3 {
		v.Want("a point: [x, y, z] or [x, y]")
	}
	for i, item := range v.Items() {
		if xyz[i] = item.Number(0); math.Abs(xyz[i]) > maxCoordinate {
			item.Want("a coordinate within 1e15 of zero")
		}
	}
	return throng.Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]}
}

func points(v document.Value) []throng.Vec {
	if v.Len() > 0 && !v.Item(0).IsList() {
		v.Fail("%s is a list of points; give each its own brackets, as in [[0, 0, 0], [1, 0, 0]]", v.Name())
	}
	all := make([]throng.Vec, v.Len())
	for i, item := range v.Items() {
		all[i] = point(item)
	}
	return all
}

func id(v document.Value) int64 { return v.Whole(0, 0, throng.MaxID) }

// mask reads a list of numbers from 0 to 31 as bits. Absent, it is all of them.
func mask(v document.Value) uint32 {
	if !v.Given() {
		return math.MaxUint32
	}
	var bits uint32
	for _, item := range v.Items() {
		bits |= 1 << item.Int(0, 0, 31)
	}
	return bits
}

// names returns the names of some tables, with "" for one that has none.
func names(tables []document.Value) []string {
	all, taken := make([]string, len(tables)), map[string]bool{}
	for i, t := range tables {
		if all[i] = t.Key("name").Text(""); all[i] != "" && taken[all[i]] {
			t.Key("name").Fail("two of [[%s]] are named %q; give each its own name", t.Name(), all[i])
		}
		taken[all[i]] = true
	}
	return all
}

// firstOn returns the index of the first table that is on, or 0.
func firstOn(tables []document.Value) int {
	for i, t := range tables {
		if t.On() {
			return i
		}
	}
	return 0
}

// quoted lists the first few names for a message.
func quoted(names []string) string {
	const most = 20
	var shown []string
	for _, name := range names {
		if len(shown) == most {
			shown = append(shown, "...")
			break
		}
		if name != "" {
			shown = append(shown, fmt.Sprintf("%.60q", name))
		}
	}
	return strings.Join(shown, ", ")
}

// choices says what may stand for one of some tables.
func choices(names []string) string {
	indexes := "the index 0"
	if len(names) > 1 {
		indexes = fmt.Sprintf("an index from 0 to %d", len(names)-1)
	}
	if listed := quoted(names); listed != "" {
		return listed + " or " + indexes
	}
	return indexes
}
