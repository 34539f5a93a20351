package cost

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Tags is the number of tags. A waypoint's "tag" channel is from 0 to Tags-1.
const Tags = 32

// A Kind says where one kind of particle may go, and at what price. Its tables
// are nil, or hold a value for each of the 32 tags. Start from [DefaultKind].
type Kind struct {
	Name string
	// Graphs holds the graphs that the kind may use.
	Graphs GraphMask
	// TraversableTags has bit t set if waypoints with tag t may be used: -1 allows all.
	TraversableTags int32
	// TagCostMultipliers scale an edge's base cost by the mean of its ends'
	// values, which are 0 or more. Nil means 1.
	TagCostMultipliers []float64
	// TagEntryCosts are paid at each waypoint entered, in thousandths of a world
	// unit. They are 0 or more. Nil means 0.
	TagEntryCosts []float64
	// TagSpeeds scale the speed on an edge by the mean of its ends' values, which
	// are above 0. They do not change costs. Nil means 1.
	TagSpeeds []float64
	// Provider adds rules of the host's own. It may be nil.
	Provider Provider
}

// A Provider forbids waypoints and edges, or adds cost to them. It is asked only
// about those that the kind's masks allow, so it cannot widen them.
//
// It is called while a kind is baked, never during a search, and only on the
// goroutine that called [Model.Bake]. A cost is in world units, and 0 or more.
// Use a pointer or another comparable type, so that equal kinds can share work.
type Provider interface {
	// Waypoint returns the cost of entering a waypoint of the graph with this
	// index, and whether it may be used at all.
	Waypoint(graph int, id int64) (cost float64, allowed bool)
	// Edge returns the cost of going from one waypoint to its neighbour, and
	// whether that is allowed. Each direction is asked for separately.
	Edge(graph int, from, to int64) (cost float64, allowed bool)
}

// DefaultKind returns a kind that may go anywhere, and to which all tags are alike.
func DefaultKind() Kind { return Kind{Graphs: AllGraphs, TraversableTags: -1} }

// Validate reports the first value that is out of range.
func (k Kind) Validate() error {
	if k.Graphs == 0 {
		return k.blame(errors.New("it may use no graph: allow at least one"))
	}
	for _, table := range []struct {
		noun   string
		values []float64
	}{{"cost multiplier", k.TagCostMultipliers}, {"entry cost", k.TagEntryCosts}, {"speed", k.TagSpeeds}} {
		if table.values != nil && len(table.values) != Tags {
			return k.blame(fmt.Errorf("the tag %s table has %d values: it must be nil or have exactly %d", table.noun, len(table.values), Tags))
		}
		for tag, v := range table.values {
			if !amount(v) {
				return k.blame(fmt.Errorf("the %s of tag %d is %v: it must be finite, and 0 or more", table.noun, tag, v))
			}
		}
	}
	if tag := slices.Index(k.TagSpeeds, 0); tag >= 0 {
		return k.blame(fmt.Errorf("the speed of tag %d is 0: it must be above 0; to keep the kind off a tag, make it not traversable", tag))
	}
	return nil
}

func (k Kind) blame(err error) error {
	if k.Name == "" {
		return fmt.Errorf("kind: %w", err)
	}
	return fmt.Errorf("kind %q: %w", k.Name, err)
}

// Clone returns a copy that shares only its provider with k.
func (k Kind) Clone() Kind {
	k.TagCostMultipliers = slices.Clone(k.TagCostMultipliers)
	k.TagEntryCosts = slices.Clone(k.TagEntryCosts)
	k.TagSpeeds = slices.Clone(k.TagSpeeds)
	return k
}

// Equal reports whether two kinds travel alike, whatever their names. A nil
// table equals one full of defaults. A provider that == cannot compare equals nothing.
func (k Kind) Equal(other Kind) bool {
	return k.Graphs == other.Graphs && k.TraversableTags == other.TraversableTags &&
		expand(k.TagCostMultipliers, 1) == expand(other.TagCostMultipliers, 1) &&
		expand(k.TagEntryCosts, 0) == expand(other.TagEntryCosts, 0) &&
		expand(k.TagSpeeds, 1) == expand(other.TagSpeeds, 1) &&
		(k.Provider == nil || reflect.ValueOf(k.Provider).Comparable()) && k.Provider == other.Provider
}

// expand returns a tag table with its default filled in.
func expand(values []float64, fallback float64) (table [Tags]float64) {
	for tag := copy(table[:], values); tag < Tags; tag++ {
		table[tag] = fallback
	}
	return table
}

// departs reports whether a tag table holds anything but its default.
func departs(values []float64, fallback float64) bool {
	return expand(values, fallback) != expand(nil, fallback)
}
