package describe

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/fault"
)

// A Description is the options, as a JSON object, and the columns of one thing.
type Description struct {
	Options string
	Columns []Column
}

// A Column holds the values of a field that is a list. A channel is named as in "channels.tag".
type Column struct {
	Name   string
	Values []float64
}

// Fill sets the fields of the struct that a pointer points to. It copies the columns.
func (d Description) Fill(to any) error {
	v := reflect.ValueOf(to).Elem()
	if d.Options != "" {
		if err := assign(v, []byte(d.Options), ""); err != nil {
			return err
		}
	}
	for _, c := range d.Columns {
		name, key, _ := strings.Cut(c.Name, ".")
		f, err := field(v, name, c.Name)
		if err == nil {
			err = c.store(f, key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c Column) store(f reflect.Value, key string) (err error) {
	switch to := f.Addr().Interface().(type) {
	case *[]float64:
		*to = slices.Clone(c.Values)
	case *map[string][]float64:
		if *to == nil {
			*to = map[string][]float64{}
		}
		(*to)[key] = slices.Clone(c.Values)
	case *[]bool:
		*to, err = rows(c, 1, false, func(v []float64) bool { return v[0] != 0 })
	case *[]int:
		*to, err = rows(c, 1, true, func(v []float64) int { return int(v[0]) })
	case *[]int64:
		*to, err = rows(c, 1, true, func(v []float64) int64 { return int64(v[0]) })
	case *[]throng.Vec:
		*to, err = rows(c, 3, false, vec)
	case *[][2]throng.Vec:
		*to, err = rows(c, 6, false, func(v []float64) [2]throng.Vec { return [2]throng.Vec{vec(v), vec(v[3:])} })
	case *[]throng.Edge:
		*to, err = rows(c, 3, true, func(v []float64) throng.Edge {
			return throng.Edge{From: int64(v[0]), To: int64(v[1]), OneWay: v[2] != 0}
		})
	case *[][]int64:
		*to, err = rows(c, 3, true, func(v []float64) []int64 { return []int64{int64(v[0]), int64(v[1]), int64(v[2])} })
	default:
		err = fault.Invalid.Errorf("%s cannot be a column: give it among the options", c.Name)
	}
	return err
}

func vec(v []float64) throng.Vec { return throng.Vec{X: v[0], Y: v[1], Z: v[2]} }

// rows converts a column that has so many values to a row.
func rows[T any](c Column, width int, whole bool, convert func([]float64) T) ([]T, error) {
	if len(c.Values)%width != 0 {
		return nil, fault.Invalid.Errorf("%s has %d values: give %d for each row", c.Name, len(c.Values), width)
	}
	for i, value := range c.Values {
		if whole && (value != math.Trunc(value) || math.Abs(value) > throng.MaxID) {
			return nil, fault.Invalid.Errorf("%s in row %d is %v: use a whole number up to 2^53", c.Name, i/width, value)
		}
	}
	converted := make([]T, 0, len(c.Values)/width)
	for row := range slices.Chunk(c.Values, width) {
		converted = append(converted, convert(row))
	}
	return converted, nil
}
