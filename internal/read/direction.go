package read

import (
	"slices"
	"strconv"
	"strings"
)

// A Direction says which way an edge may be travelled.
type Direction int8

// The directions. An empty cell is Unsaid.
const (
	Unsaid Direction = iota
	BothWays
	Forwards
	Backwards
)

// directionWords adds to the words for true and false those of OpenStreetMap,
// Gephi and road databases, which write FT for "from, to".
var directionWords = map[string]Direction{
	"directed": Forwards, "forward": Forwards, "forwards": Forwards, "ft": Forwards, "oneway": Forwards, "one_way": Forwards,
	"reverse": Backwards, "reversed": Backwards, "backward": Backwards, "backwards": Backwards, "tf": Backwards,
	"undirected": BothWays, "mutual": BothWays, "both": BothWays, "b": BothWays, "twoway": BothWays, "two_way": BothWays,
	"bidirectional": BothWays, "reversible": BothWays, "alternating": BothWays,
}

// Directions reads a column as directions. Its second result is the first row
// that holds something else, or -1.
func (c *Column) Directions() (_ []Direction, badRow int) {
	directions, values := make([]Direction, c.Len()), c.Values()
	// Beside B for both, F and T are not false and true but "from" and "to" the first end.
	lettered := slices.ContainsFunc(c.Text, func(cell string) bool { return strings.EqualFold(cell, "b") })
	for row := range directions {
		switch {
		case c.IsEmpty(row) || c.Text != nil && c.Text[row] == "":
			continue
		case c.Text == nil:
			directions[row] = directionOfNumber(values[row])
		case lettered && strings.EqualFold(c.Text[row], "f"):
			directions[row] = Forwards
		case lettered && strings.EqualFold(c.Text[row], "t"):
			directions[row] = Backwards
		default:
			directions[row] = directionOfWord(c.Text[row])
		}
		if directions[row] == Unsaid {
			return nil, row
		}
	}
	return directions, -1
}

func directionOfNumber(value float64) Direction {
	switch value {
	case 0:
		return BothWays
	case 1:
		return Forwards
	case -1:
		return Backwards
	}
	return Unsaid
}

// directionOfWord returns Unsaid for a word that is not known.
func directionOfWord(word string) Direction {
	if truth, ok := parseTruth(word); ok && truth {
		return Forwards
	} else if ok {
		return BothWays
	}
	if value, err := strconv.ParseFloat(word, 64); err == nil {
		return directionOfNumber(value)
	}
	return directionWords[fold(word)]
}

var directionNames = []string{"oneway", "one_way", "isoneway", "is_oneway", "direction", "dir", "dir_travel", "is_directed", "type", "edge_type"}

// LooksLikeDirections reports whether a column has the name and the values of
// directions, some of them one-way.
func (c *Column) LooksLikeDirections() bool {
	name := fold(c.Name)
	if !slices.Contains(directionNames, name) || strings.HasSuffix(name, "type") && c.Text == nil {
		return false
	}
	directions, _ := c.Directions()
	return slices.Contains(directions, Forwards) || slices.Contains(directions, Backwards)
}

var lengthNames = []string{"length", "len", "distance", "dist", "shape_len", "shape_leng", "shape_length", "link_length", "length_m", "distance_m", "dist_m"}

// LooksLikeLengths reports whether a column has numbers, and the name of a length.
func (c *Column) LooksLikeLengths() bool {
	return c.Text == nil && slices.Contains(lengthNames, bracketedUnit.ReplaceAllString(fold(c.Name), ""))
}
