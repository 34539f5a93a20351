package motion

import (
	"slices"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
)

// A partial field knows only the routes that its followers need. This file tells it which
// those are: where they are heading, before it is solved, and afterwards any waypoint at
// which one of them finds that it has no answer.

// A question is a waypoint that a partial field does not know.
type question struct {
	field *route.FlowField
	node  int32
}

// ListStarts tells the partial fields that are about to be solved where their followers are.
func (mo *Motion) ListStarts() {
	p, wanted := mo.particles, mo.router.BeginStarts()
	if len(wanted) == 0 {
		return
	}
	for row := range p.Live() {
		if !wanted[p.Goals.At(row)] {
			continue
		}
		if c := &p.Cursors.Rows[row]; c.To != none && !c.Flags.Has(particle.Stored) {
			if group := mo.groupOf(row); !mo.restsInSafety(row, group) {
				group.AddStart(mo.world.Points.Waypoint(c.To, c.Arc))
			}
		}
	}
}

// answers reports whether a field can compare all of a particle's ways onto it. If it
// cannot, it will be asked to.
func (m *mover) answers(f *route.FlowField, ways approaches) bool {
	known := true
	for _, way := range ways.list[:ways.count] {
		if f.Knows(way.Node) {
			continue
		}
		if known = false; f.Partial() {
			m.worker.questions = append(m.worker.questions, question{f, way.Node})
		}
	}
	return known
}

// HasQuestions reports whether particles have met unknown waypoints since AskFields.
func (mo *Motion) HasQuestions() bool {
	return slices.ContainsFunc(mo.workers, func(w *worker) bool { return len(w.questions) > 0 })
}

// AskFields passes those waypoints on to their fields, and reports whether there were any.
// The particles are planned again once the fields have been solved.
func (mo *Motion) AskFields() (asked bool) {
	for _, w := range mo.workers {
		for _, q := range w.questions {
			q.field.Ask(q.node)
		}
		asked = asked || len(w.questions) > 0
		if w.questions = w.questions[:0]; cap(w.questions) > entryBatch/2 {
			w.questions = nil
		}
	}
	return asked
}

// hopOnPages is hopQuickly for those of the cursors that follow paged fields. A hop there
// takes three loads, each of which waits for the one before. The loops are short, so that
// the cache misses of many cursors overlap.
func (mo *Motion) hopOnPages(cursors []particle.Cursor, paged []uint8) {
	var arcs [laneSize]int32
	guides, heads := mo.guides, mo.world.Graph.Head
	for _, i := range paged {
		arcs[i] = guides[cursors[i].Field].pages.Arc(cursors[i].To)
	}
	for _, i := range paged {
		c, arc := &cursors[i], arcs[i]
		if g := guides[c.Field]; arc < 0 || g.careful && g.needsMover(c, arc) {
			c.To = none
		} else {
			c.Arc, c.To = arc, heads[arc]
		}
	}
}
