package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
)

// costsAtOnce bounds the memory of [Costs], in rows of its table.
const costsAtOnce = 1 << 22

// Costs writes the cost from each particle to each of its goal's targets, as CSV. The
// options' goal and kind, if given, replace each particle's own.
func Costs(ctx context.Context, c *Console, s *scene.Scene, o FieldOptions) error {
	if _, err := formatOf(o.Output, FieldFormats...); err != nil {
		return err
	}
	goal, kind, err := ChooseField(s, o.Goal, o.Kind)
	if err != nil {
		return err
	}
	t := &costTable{scene: s, goal: goal, kind: kind}
	if o.Goal == "" {
		t.goals = s.Particles.Goals
	}
	if o.Kind == "" {
		t.kinds = s.Particles.Kinds
	}
	for row := range max(len(t.goals), 1) {
		index := slice.At(t.goals, row, goal)
		if g := &s.Goals[index]; len(g.Lines)+len(g.Follow) > 0 {
			return fmt.Errorf("%s: goal %s has lines or follows particles, and costs are only to points: give it points, or use throng routes",
				s.Path, goalLabel(s, index))
		}
	}
	fill := func(w io.Writer, r *scene.Run) error {
		t.e = r.Engine
		bar := c.progressBeside(o.Output, "solving", t.e.Len())
		defer bar.Close()
		return t.write(ctx, w, bar)
	}
	return c.inspect(ctx, standingStill(*s), o.Output, fill, func(r *scene.Run) error {
		c.sayGraphs(r.Engine)
		c.Sayf("%s, %s%s", counted(t.e.Len(), "particle"), counted(t.pairs, "pair"),
			tally(share{t.routed, "with a route"}, share{t.pairs - t.routed, "with none"}))
		if t.aimless > 0 {
			c.Sayf("warning: no target, and so no row, for %s", counted(t.aimless, "particle"))
		}
		return nil
	})
}

// standingStill returns the scene with every particle born and with nowhere to go, so that
// the engine's rows are the scene's, and no time is spent on routes.
func standingStill(s scene.Scene) *scene.Scene {
	s.Births, s.Particles.Births, s.Particles.Targets, s.Particles.HasTargets = nil, nil, nil, nil
	s.Goals, s.Course, s.Stops = make([]throng.Goal, len(s.Goals)), nil, nil
	s.Settings.Enabled, s.Settings.SearchBudget = true, 0
	return &s
}

// A costTable has a row for each particle and target, in order of the particles' ids.
type costTable struct {
	scene        *scene.Scene
	e            *throng.Engine
	goals, kinds []int // by particle; nil if all have the next two
	goal, kind   int

	pairs, routed, aimless int
}

// A costRow is a row of the table. Its target is -1 for the particle's own.
type costRow struct {
	id, target int64
	cost       float64
}

// A costGroup is particles whose costs are found in one call. Its goal is -1 for those
// with targets of their own, and its radius is 0 where that makes no difference.
type costGroup struct {
	kind, goal int
	radius     float64
}

func (t *costTable) groupOf(row int) costGroup {
	p, goal := &t.scene.Particles, slice.At(t.goals, row, t.goal)
	if t.scene.Goals[goal].Mode == throng.ModePosition && len(p.Targets) > 0 && slice.At(p.HasTargets, row, true) {
		goal = -1
	}
	g := costGroup{kind: slice.At(t.kinds, row, t.kind), goal: goal}
	if common := t.scene.Settings.Avoidance; common != nil && len(p.Radii) > 0 && len(t.e.Walls()) > 0 {
		g.radius = cmp.Or(p.Radii[row], common.Radius)
	}
	return g
}

// width returns the number of table rows for each of a group's particles.
func (t *costTable) width(g costGroup) int {
	if g.goal < 0 {
		return 1
	}
	return len(t.scene.Goals[g.goal].Targets)
}

func (t *costTable) write(ctx context.Context, w io.Writer, bar *Progress) error {
	if err := write.NewTable(w, "id", "target", "cost").Flush(); err != nil {
		return err
	}
	for left := byID(t.e, nil); len(left) > 0; bar.Set(t.e.Len() - len(left)) {
		// Each particle of this part gets a place in the table, and joins a group.
		groups, size := map[costGroup][]costSlot{}, 0
		for ; len(left) > 0 && size < costsAtOnce; left = left[1:] {
			g := t.groupOf(int(left[0]))
			if t.width(g) == 0 {
				t.aimless++
			}
			groups[g], size = append(groups[g], costSlot{int(left[0]), size}), size+t.width(g)
		}
		rows := make([]costRow, size)
		for g, slots := range groups {
			if err := t.solve(ctx, g, slots, rows); err != nil {
				return fmt.Errorf("%s: %w", t.scene.Path, err)
			}
		}
		if err := writeRows(ctx, w, t.scene.Labels, t.e.Workers(), size, nil, func(out *write.Table, i int) {
			out.ID(rows[i].id)
			out.ID(rows[i].target)
			addMeasure(out, rows[i].cost, !math.IsInf(rows[i].cost, 1))
		}); err != nil {
			return err
		}
	}
	return nil
}

// A costSlot is a particle's row in the engine, and its first in a part of the table.
type costSlot struct{ particle, first int }

func (t *costTable) solve(ctx context.Context, g costGroup, slots []costSlot, rows []costRow) (err error) {
	// Queries are for the common radius, and a larger body may not fit through every gap.
	if settings := t.e.Settings(); g.radius > 0 {
		settings.Avoidance.Radius = g.radius
		if err := t.e.SetSettings(ctx, settings); err != nil {
			return err
		}
	}
	var from, own []throng.Vec
	for _, s := range slots {
		from = append(from, slice.At(t.scene.Particles.Positions, s.particle, t.e.Positions().At(s.particle)))
		if g.goal < 0 {
			own = append(own, t.scene.Particles.Targets[s.particle])
		}
	}
	var matrix [][]float64
	ids := []int64{-1}
	if g.goal < 0 {
		var costs []float64
		costs, err = t.e.Costs(ctx, g.kind, from, own)
		matrix = slices.Collect(slices.Chunk(costs, 1))
	} else {
		ids = t.scene.Goals[g.goal].IDs
		matrix, err = t.e.CostMatrix(ctx, g.kind, from, t.scene.Goals[g.goal].Targets)
	}
	for i, costs := range matrix {
		for j, cost := range costs {
			rows[slots[i].first+j] = costRow{t.e.IDs()[slots[i].particle], slice.At(ids, j, int64(j)), cost}
			if t.pairs++; !math.IsInf(cost, 1) {
				t.routed++
			}
		}
	}
	return err
}
