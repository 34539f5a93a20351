package scene

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

func (l *loader) loadParticles(ctx context.Context) {
	t := l.root.Table("particles")
	t.Exclude("file", "points", "count")
	var g group
	if count := t.Key("count"); count.Given() {
		l.loadScatter(t)
		g = group{Data: &read.Data{}}.with(typedChannels(t.Key("channels"), l.Scatter.Count, "particles", l.Labels.particles))
	} else {
		if box := t.Key("box"); box.Given() && !t.Key("file").Given() && !t.Key("points").Given() {
			count.Want("the number of particles to scatter in the box")
		} else if box.Given() {
			l.warn(box, "box has no effect without a count")
		}
		if v := t.Key("scatter"); v.Given() {
			l.warn(v, "scatter has no effect without a count")
		}
		g = l.loadCast(ctx, t)
	}
	if l.failed() {
		return
	}
	var err error
	if l.Particles, err = l.particlesOf(g); errors.Is(err, errPartTarget) {
		t.Blame(err)
	}
	l.doc.Fail(err)
	l.loadBirths(t.Key("birth"))
	l.own = g.columns
	if l.Particles.Targets != nil && !slices.ContainsFunc(l.Goals, func(g throng.Goal) bool { return g.Mode == throng.ModePosition }) {
		l.warn(t, `the particles' own targets are not used; for that, set mode = "position" in [target]`)
	}
}

func (l *loader) loadScatter(t document.Value) {
	count := t.Key("count")
	if count.Number(0) > throng.MaxParticles {
		count.Fail("particles.count is %s, and the limit is 100 million particles; use fewer", count)
	}
	l.Scatter.Count = count.Int(0, 0, throng.MaxParticles)
	if box := t.Key("box"); box.Len() == 2 {
		l.Scatter.Box = (*[2]throng.Vec)(l.positions(box))
	} else if box.Given() {
		box.Want("two opposite corners: [[x, y, z], [x, y, z]]")
	}
	l.loadGround(t)
}

func (l *loader) loadBirths(v document.Value) {
	switch {
	case !v.Given():
	case l.Particles.Births != nil:
		v.Fail("the particles have both this birth and a channel of that name; keep one")
	case !v.IsList():
		l.Births = &[2]float64{v.Number(0), v.Number(0)}
	default:
		if l.Births = new(pair(v, "the first and the last time: [seconds, seconds]")); l.Births[1] < l.Births[0] {
			v.Fail("birth ends at %v, before it begins at %v; swap them", l.Births[1], l.Births[0])
		}
	}
	if l.Births != nil && max(-l.Births[0], l.Births[1]) > maxCoordinate {
		v.Want("times within 1e15 seconds of zero")
	}
}

// particlesOf returns a group's particles, and the first fault in their columns.
func (s *Scene) particlesOf(g group) (_ throng.Particles, first error) {
	checked := func(values []float64, err error) []float64 {
		first = cmp.Or(first, err)
		return values
	}
	indexes := func(channel string, names []string, otherwise int) []int {
		values, err := g.indexes(channel, names, otherwise)
		first = cmp.Or(first, err)
		return values
	}
	kinds := make([]string, len(s.Settings.Kinds))
	for i, k := range s.Settings.Kinds {
		kinds[i] = k.Name
	}
	p := throng.Particles{
		Positions:   g.Points,
		IDs:         g.IDs,
		Kinds:       indexes("kind", kinds, s.DefaultKind),
		Goals:       indexes("goal", s.GoalNames, s.DefaultGoal),
		Births:      checked(g.within("birth", -maxCoordinate, maxCoordinate)),
		Starts:      checked(g.within("start", -maxCoordinate, maxCoordinate)),
		SpeedScales: checked(g.within("speed_scale", 0, maxScale)),
		Radii:       checked(g.within("radius", 0, maxScale)),
	}
	for _, locked := range checked(g.numbers("locked")) {
		p.Locked = append(p.Locked, locked != 0)
	}
	err := s.fillOwnTargets(&p, g)
	return p, cmp.Or(first, err)
}

// indexes reads a channel that picks a table by its name or its index.
func (g group) indexes(channel string, names []string, otherwise int) ([]int, error) {
	column := g.columns.Find(channel)
	if column == nil {
		return nil, nil
	}
	byName := map[string]int{}
	for i, name := range slices.Backward(names) {
		byName[strings.ToLower(name)] = i
	}
	for i, name := range names {
		byName[name] = i
	}
	indexes, values := make([]int, column.Len()), column.Values()
	for row := range indexes {
		if column.IsEmpty(row) || column.Text != nil && column.Text[row] == "" {
			indexes[row] = otherwise
			continue
		}
		var index float64
		if column.Text != nil {
			index = cellIndex(column.Text[row], byName)
		} else {
			index = values[row]
		}
		if !(index >= 0 && index < float64(len(names)) && index == math.Trunc(index)) {
			return nil, g.errorAt(column, row, "unknown %s %s; use %s", channel, shownCell(column, row), choices(names))
		}
		indexes[row] = int(index)
	}
	return indexes, nil
}

func cellIndex(cell string, byName map[string]int) float64 {
	if index, ok := byName[cell]; ok {
		return float64(index)
	}
	if index, ok := byName[strings.ToLower(cell)]; ok {
		return float64(index)
	}
	if index, err := strconv.ParseFloat(cell, 64); err == nil {
		return index
	}
	return -1
}

func shownCell(column *read.Column, row int) string {
	if column.Text != nil {
		return quoted(column.Text[row : row+1])
	}
	return strconv.FormatFloat(column.Values()[row], 'g', -1, 64)
}

var errPartTarget = errors.New("the particles have only part of a target; give both target_x and target_y")

// fillOwnTargets gives no target to a particle whose target_x and target_y are empty.
func (s *Scene) fillOwnTargets(p *throng.Particles, g group) (err error) {
	var axes [3][]float64
	for i, name := range []string{"target_x", "target_y", "target_z"} {
		if axes[i], err = g.within(name, -maxCoordinate, maxCoordinate); err != nil {
			return err
		}
	}
	x, y := g.columns.Find("target_x"), g.columns.Find("target_y")
	if (x == nil || y == nil) && len(axes[0])+len(axes[1])+len(axes[2]) > 0 {
		return errPartTarget
	}
	if len(axes[0]) == 0 {
		return nil
	}
	p.Targets, p.HasTargets = make([]throng.Vec, len(axes[0])), make([]bool, len(axes[0]))
	for row := range p.Targets {
		p.Targets[row] = throng.Vec{X: axes[0][row], Y: axes[1][row]}
		if axes[2] != nil {
			p.Targets[row].Z = axes[2][row]
		}
		p.HasTargets[row] = !x.IsEmpty(row) || !y.IsEmpty(row)
		if s.Projection != nil && p.HasTargets[row] {
			if err := geo.Check(p.Targets[row]); err != nil {
				return g.errorAt(x, row, "the target %w", err)
			}
			p.Targets[row] = s.Projection.Metres(p.Targets[row])
		}
	}
	return nil
}
