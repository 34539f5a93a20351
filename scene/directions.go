package scene

import (
	"cmp"

	"github.com/throng-sim/throng/internal/read"
)

// direct marks the one-way edges, and turns round those that run backwards. Each
// goes by the first of these that says anything: the direction channel, a street's
// tags, and the key one_way.
func (s *graphSource) direct(e *edgeList) error {
	said, err := e.directions(s.directionChannel)
	if err != nil {
		return err
	}
	for i := range e.edges {
		edge, direction := &e.edges[i], read.Unsaid
		if said != nil {
			direction = said[i]
		}
		if e.streets != nil {
			direction = cmp.Or(direction, e.streets.Directions[i])
		}
		switch direction {
		case read.Unsaid:
			edge.OneWay = s.oneWay && (e.bothWays == nil || !e.bothWays[i])
		case read.Backwards:
			edge.From, edge.To, edge.OneWay = edge.To, edge.From, true
		default:
			edge.OneWay = direction == read.Forwards
		}
	}
	return nil
}

// directions reads the named channel, or else "directed". It returns nil if there is none.
func (e *edgeList) directions(channel string) ([]read.Direction, error) {
	column := e.columns.Find(cmp.Or(channel, "directed"))
	if column == nil {
		return nil, nil
	}
	if channel == "" && column.Text == nil {
		// In "directed", any number but 0 is one-way.
		values, err := column.Numbers()
		if err != nil {
			return nil, err
		}
		signs := make([]float64, len(values))
		for row, v := range values {
			signs[row] = float64(cmp.Compare(v, 0))
		}
		empty := column.Empty
		column = new(read.NewColumn(column.Name, signs))
		column.Empty = empty
	}
	directions, bad := column.Directions()
	if bad >= 0 {
		return nil, e.errorAt(column, bad, "%s in column %.60q is not a direction; use yes or 1 for one way, -1 for backwards, and no or 0 for both",
			shownCell(column, bad), column.Name)
	}
	return directions, nil
}
