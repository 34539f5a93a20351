package command

import (
	"context"
	"io"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
)

// Routes writes every particle's whole route, as CSV or as OBJ polylines.
func Routes(ctx context.Context, c *Console, s *scene.Scene, path string) error {
	format, err := formatOf(path, RoutesFormats...)
	if err != nil {
		return err
	}
	l := &routeList{labels: s.Labels, inverted: s.Settings.Path.Invert}
	s = atTheEntry(*s)
	fill := func(w io.Writer, r *scene.Run) error {
		l.e, l.rows = r.Engine, byID(r.Engine, nil)
		l.outcomes = make([]outcome, len(l.rows))
		l.bar = c.progressBeside(path, "writing", len(l.rows))
		defer l.bar.Close()
		if format == write.OBJ {
			return l.writeOBJ(ctx, w)
		}
		return l.writeCSV(ctx, w)
	}
	return c.inspect(ctx, s, path, fill, func(r *scene.Run) error {
		var counts [len(outcomeNames)]int
		var stuck []throng.Handle
		for i, o := range l.outcomes {
			if counts[o]++; o != whole {
				stuck = append(stuck, l.e.Handle(int(l.rows[i])))
			}
		}
		c.sayGraphs(l.e)
		c.Sayf("%s%s", counted(len(l.rows), "particle"),
			tally(share{counts[whole], "routed"}, share{counts[partial], "routed part of the way"}, share{counts[none], "stuck"}))
		c.sayOddities(s, l.e)
		return c.explainStuck(ctx, s, r, stuck)
	})
}

// atTheEntry returns the scene with every particle born, routed and at the
// beginning of its route, since the engine tells only what is left of one.
func atTheEntry(s scene.Scene) *scene.Scene {
	s.Births, s.Particles.Births, s.Particles.Starts, s.Particles.Locked = nil, nil, nil, nil
	s.Settings.SearchBudget = 0
	p := &s.Settings.Path
	p.Invert, p.RelativePosition, p.Spread = false, 0, 0
	if p.MoveToPath == throng.StayOffPath {
		p.MoveToPath = throng.SnapToPath
	}
	return &s
}

type outcome uint8

const (
	whole outcome = iota
	partial
	none
)

var outcomeNames = [...]string{"ok", "partial", "no_path"}

type routeList struct {
	e        *throng.Engine
	rows     []int32 // in order of id
	outcomes []outcome
	inverted bool
	labels   scene.Labels
	bar      *Progress
}

// route returns the id and the route of the particle that is listed at an index.
func (l *routeList) route(index int) (int64, throng.Route) {
	row := int(l.rows[index])
	route, _ := l.e.Route(l.e.Handle(row)) // the handle is fresh
	if !route.Found {
		l.outcomes[index] = none
	} else if route.Partial {
		l.outcomes[index] = partial
	}
	return l.e.IDs()[row], route
}

func (l *routeList) writeCSV(ctx context.Context, w io.Writer) error {
	if err := write.NewTable(w, "id", "status", "target", "cost", "length", "waypoints").Flush(); err != nil {
		return err
	}
	return writeRows(ctx, w, l.labels, l.e.Workers(), len(l.rows), l.bar, func(t *write.Table, row int) {
		id, route := l.route(row)
		t.ID(id)
		t.Text(outcomeNames[l.outcomes[row]])
		t.ID(route.Target)
		addMeasure(t, route.Cost, route.Found)
		addMeasure(t, route.Length, route.Found)
		t.IDs(route.Waypoints)
	})
}

func (l *routeList) writeOBJ(ctx context.Context, w io.Writer) error {
	lines := write.NewPolylines(w)
	var path []throng.Vec
	for i, row := range l.rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		id, _ := l.route(i)
		if path, _ = l.e.AppendPath(path[:0], l.e.Handle(int(row))); l.inverted {
			slices.Reverse(path)
		}
		if err := lines.Add(l.labels.Text(id), path); err != nil {
			return err
		}
		l.bar.Set(i)
	}
	return lines.Flush()
}
