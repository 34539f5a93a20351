package scene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng"
)

// A Shard is one of several equal shares of a scene's particles, which are cut
// in the order of their rows. The zero value is all of them.
type Shard struct {
	// Index is from 1 to Count.
	Index, Count int
}

// UnmarshalText reads a shard such as "2/8".
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.ParseInt(before, 10, 32)
	count, countErr := strconv.ParseInt(after, 10, 32)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return fmt.Errorf("%q is not a shard; write 2/8 for the second of eight, counting from 1", text)
	}
	*s = Shard{int(index), int(count)}
	return nil
}

// check refuses settings under which particles depend on each other.
func (s Shard) check(settings throng.Settings, goals []throng.Goal) error {
	switch {
	case s == Shard{}:
	case s.Index < 1 || s.Index > s.Count:
		return fmt.Errorf("there is no shard %d of %d; count from 1", s.Index, s.Count)
	case settings.Avoidance != nil:
		return errors.New("a scene with avoidance cannot be split into shards, since its particles must see each other; run it whole")
	case settings.Travel.JamDensity > 0:
		return errors.New("a scene with a jam_density cannot be split into shards, since its particles slow each other; run it whole")
	case slices.ContainsFunc(goals, func(g throng.Goal) bool { return len(g.Follow) > 0 }):
		return errors.New("a scene in which a goal follows particles cannot be split into shards, since those may be in another; run it whole")
	case settings.SearchBudget > 0:
		return errors.New("shards would not add up to the whole run, since particles share the search_budget; set that to 0")
	}
	return nil
}

func (s Shard) span(rows int) (lo, hi int) {
	if s.Count == 0 {
		return 0, rows
	}
	edge := func(index int) int { return int(int64(rows) * int64(index) / int64(s.Count)) }
	return edge(s.Index - 1), edge(s.Index)
}
