// Package traffic keeps count of the particles on each edge, and says how fast each edge
// is travelled. An edge counts apart in each direction, so everything here is by arc.
//
// Workers only log their particles' moves, and [Traffic.Settle] applies them between steps.
// A step sweeps the counts out of the cache, so the logs of many steps are applied together
// unless somebody is reading the loads.
package traffic

import (
	"slices"
	"sync"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no arc.
const none = spatial.None

// Settings are those of throng.Settings that bear on edges' traffic.
type Settings struct {
	Count      bool
	JamDensity float64
}

// Traffic is the state of one engine's edges.
type Traffic struct {
	// Entered counts the particles that have set off along each arc, and Loads those that
	// are on it now. Both are nil unless Counting, and up to date only after Settle and Watch.
	Entered []int64
	Loads   []int32
	// On holds the arc in whose load each particle is, or none.
	On soa.Column[int32]
	// Speeds holds each arc's factor on speed. It is nil if that is 1 everywhere.
	Speeds []float32

	settings  Settings
	world     *world.World
	particles *particle.Table
	logs      []log      // by worker
	settling  sync.Mutex // readers settle, and may do so at once
	watched   bool       // somebody reads the loads, which are otherwise not kept
	gone      map[Edge]int64
	slowing
}

// A log holds one worker's moves since the last Settle.
type log struct {
	moves     []move
	withdrawn []int32

	_ [64]byte // keeps two workers off one cache line
}

type move struct{ from, to int32 }

// New returns traffic that is not counted.
func New(w *world.World, particles *particle.Table, workers int) *Traffic {
	t := &Traffic{world: w, particles: particles, logs: make([]log, workers)}
	t.On.Default = none
	return t
}

// Counting reports whether particles must be followed from edge to edge.
func (t *Traffic) Counting() bool { return t.Loads != nil }

// Configure changes the settings, or follows a change of the graphs' channels. It reports
// whether every particle's leg must be looked at again.
func (t *Traffic) Configure(s Settings) (changed bool) {
	t.Settle()
	counts, arcs := s.Count || s.JamDensity > 0, len(t.world.Graph.Head)
	if changed = counts != t.Counting(); changed && counts {
		t.On.Attach(&t.particles.Store)
		t.Entered, t.Loads = make([]int64, arcs), make([]int32, arcs)
		for row := range t.On.Rows {
			t.On.Rows[row] = none
		}
	} else if changed {
		t.Entered, t.Loads, t.gone, t.watched = nil, nil, nil, false
	}
	t.settings = s
	old := t.Speeds
	t.readChannels()
	return changed || !slices.Equal(old, t.Speeds)
}

// Move notes that a particle is now on an arc, or on none. The traffic must be Counting.
func (t *Traffic) Move(worker, row int, arc int32) {
	if on := &t.On.Rows[row]; *on != arc {
		l := &t.logs[worker]
		l.moves, *on = append(l.moves, move{*on, arc}), arc
	}
}

// Withdraw takes back a particle's entry to its arc, which it is leaving without having moved.
func (t *Traffic) Withdraw(worker, row int) {
	if on := t.On.Rows[row]; on != none && t.world.Graph.Length[on] > 0 {
		t.logs[worker].withdrawn = append(t.logs[worker].withdrawn, on)
	}
}

// Remove takes a particle off its arc at once, between steps.
func (t *Traffic) Remove(row int) {
	if t.Counting() && t.On.Rows[row] != none {
		t.Loads[t.On.Rows[row]]--
		t.On.Rows[row] = none
	}
}

// longestLog is how many moves are left unapplied. They take 8 bytes each.
const longestLog = 1 << 18

// EndStep settles if that cannot wait.
func (t *Traffic) EndStep() {
	moves := 0
	for i := range t.logs {
		moves += len(t.logs[i].moves) + len(t.logs[i].withdrawn)
	}
	if moves > longestLog || moves > 0 && t.watched {
		t.Settle()
	}
}

// Watch returns the loads, and has every step from now on bring them up to date.
func (t *Traffic) Watch() []int32 {
	t.Settle()
	t.settling.Lock()
	defer t.settling.Unlock()
	if !t.watched && t.Counting() {
		t.watched = true
		t.countLoads()
	}
	return t.Loads
}

func (t *Traffic) countLoads() {
	clear(t.Loads)
	for _, arc := range t.On.Rows {
		if arc != none {
			t.Loads[arc]++
		}
	}
}

// Settle brings the counts up to date with the workers' logs.
func (t *Traffic) Settle() {
	if !t.Counting() {
		return
	}
	t.settling.Lock()
	defer t.settling.Unlock()
	entered, loads := t.Entered, t.Loads
	for i := range t.logs {
		l := &t.logs[i]
		for _, m := range l.moves {
			if m.to != none {
				entered[m.to]++
			}
		}
		for k := 0; t.watched && k < len(l.moves); k++ {
			m := l.moves[k]
			if m.from != none {
				loads[m.from]--
			}
			if m.to != none {
				loads[m.to]++
			}
		}
		l.moves = l.moves[:0]
	}
	for i := range t.logs {
		l := &t.logs[i]
		for _, arc := range l.withdrawn {
			entered[arc] = max(entered[arc]-1, 0) // the counts may have been reset since
		}
		l.withdrawn = l.withdrawn[:0]
	}
}

// Reset sets the counts of entries back to 0. The loads stay.
func (t *Traffic) Reset() {
	t.Settle()
	clear(t.Entered)
	clear(t.gone)
}
