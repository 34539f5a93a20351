package mixed

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/soa"
)

var (
	sequences = flag.Int("sequences", 1000, "how many sequences to play")
	firstSeed = flag.Uint64("first", 0, "the seed of the first sequence")
	reports   = flag.Int("reports", 2, "how many failures of each invariant to shrink and print")
)

// TestMain plays a fifth of the sequences with -short, which is for the race detector: that is 25 times slower.
func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		*sequences = (*sequences + 4) / 5
	}
	m.Run()
}

// seedsToPlay returns some kept seeds, and then one for each so many of the sequences that the flags ask for.
func seedsToPlay(each int, kept ...uint64) []uint64 {
	for i := range (*sequences + each - 1) / each {
		kept = append(kept, *firstSeed+uint64(i))
	}
	return kept
}

func TestMixedFeatures(t *testing.T) {
	// With shards this small, even a few particles are shared among the workers.
	defer func(size int) { soa.ShardSize = size }(soa.ShardSize)
	soa.ShardSize = 3
	// The heap is tiny, and a third of the time would go on collecting it.
	defer debug.SetGCPercent(debug.SetGCPercent(1000))

	failed := map[string][]uint64{}
	kept := []uint64{
		9397,   // a racer passes two checkpoints at once
		81197,  // the origin moves under one that has arrived
		100168, // a door closes on an edge that a wall bars already
		107127, // congestion keeps rerouting one that is on its bridge
		166017, // a one-way edge closes under an inverted particle, beside a closed waypoint
		174703, // an update is cancelled just after a search has found no route
		350620, // one that waits for a search is pushed, and then gets a field
	}
	for _, seed := range seedsToPlay(1, kept...) {
		watchdog := time.AfterFunc(3*time.Minute, func() { panic(fmt.Sprintf("seed %d never ends", seed)) })
		if f := play(newSequence(seed)); f != nil {
			if failed[f.invariant] = append(failed[f.invariant], seed); len(failed[f.invariant]) <= *reports {
				f = shrink(newSequence(seed), f)
				t.Errorf("seed %d breaks %q: %s\n\t%s", seed, f.invariant, f.detail, strings.Join(f.calls, "\n\t"))
			}
		}
		watchdog.Stop()
	}
	for invariant, seeds := range failed {
		t.Errorf("%d of %d sequences break %q: seeds %v", len(seeds), *sequences, invariant, seeds[:min(len(seeds), 20)])
	}
}

// A move is one use of an operation. It has a seed of its own, so that it does
// much the same when the moves before it are taken away.
type move struct {
	operation *operation
	seed      uint64
}

// newSequence sets a scene up, and then edits and steps it. Each sequence uses
// only some of the operations, so that those few meet each other often.
func newSequence(seed uint64) (moves []move) {
	r := rand.New(rand.NewPCG(seed, 0))
	share := 0.15 + 0.6*r.Float64()
	var urn []*operation
	for i := range operations {
		op := &operations[i]
		if op.use != always && r.Float64() > share {
			continue
		}
		if op.use == always || op.use == opening && r.IntN(3) > 0 {
			moves = append(moves, move{op, r.Uint64()})
		}
		for range op.weight {
			urn = append(urn, op)
		}
	}
	for range 10 + r.IntN(30) {
		moves = append(moves, move{urn[r.IntN(len(urn))], r.Uint64()})
		for r.IntN(5) < 2 {
			moves = append(moves, move{&stepping, r.Uint64()})
		}
	}
	return moves
}

// shrink takes moves away for as long as the same invariant still breaks.
func shrink(moves []move, f *fault) *fault {
	for before := 0; before != len(moves); {
		before = len(moves)
		for i := len(moves) - 1; i >= 0; i-- {
			fewer := slices.Delete(slices.Clone(moves), i, i+1)
			if next := play(fewer); next != nil && next.invariant == f.invariant {
				moves, f = fewer, next
			}
		}
	}
	return f
}
