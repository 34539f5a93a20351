package sketch

import "github.com/throng-sim/throng"

// A Tally is how many particles have a status.
type Tally struct {
	Status throng.Status
	Count  int
}

// Tallies returns a tally for each status, in the order of their values.
func Tallies(c throng.Counts) []Tally {
	return []Tally{
		{throng.Moving, c.Moving}, {throng.Arrived, c.Arrived}, {throng.NoPath, c.NoPath},
		{throng.Partial, c.Partial}, {throng.Waiting, c.Waiting}, {throng.Crowded, c.Crowded}, {throng.Blocked, c.Blocked},
	}
}
