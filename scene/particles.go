package scene

import (
	"context"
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
		file := ""
		if v := t.Key("file"); v.Given() {
			file = l.file(v)
		}
		g = l.loadGroup(ctx, t, file, l.readOptions(t.Key("columns"), read.MostParticles, l.Labels.particles))
	}
	if l.failed() {
		return
	}
	l.Particles = l.particlesOf(g)
	l.loadBirths(t.Key("birth"))
	l.loadOutput(g.columns)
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

func (l *loader) particlesOf(g group) throng.Particles {
	checked := func(values []float64, err error) []float64 {
		l.doc.Fail(err)
		return values
	}
	kinds := make([]string, len(l.Settings.Kinds))
	for i, k := range l.Settings.Kinds {
		kinds[i] = k.Name
	}
	p := throng.Particles{
		Positions:   g.Points,
		IDs:         g.IDs,
		Kinds:       l.indexes(g, "kind", kinds, l.DefaultKind),
		Goals:       l.indexes(g, "goal", l.GoalNames, l.DefaultGoal),
		Births:      checked(g.within("birth", -maxCoordinate, maxCoordinate)),
		Starts:      checked(g.within("start", -maxCoordinate, maxCoordinate)),
		SpeedScales: checked(g.within("speed_scale", 0, maxScale)),
		Radii:       checked(g.within("radius", 0, maxScale)),
	}
	for _, locked := range checked(g.numbers("locked")) {
		p.Locked = append(p.Locked, locked != 0)
	}
	l.loadOwnTargets(&p, g)
	return p
}

// indexes reads a channel that picks a table by its name or its index.
func (l *loader) indexes(g group, channel string, names []string, otherwise int) []int {
	column := g.columns.Find(channel)
	if column == nil {
		return nil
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
			l.doc.Fail(g.errorAt(column, row, "unknown %s %s; use %s", channel, shownCell(column, row), choices(names)))
			break
		}
		indexes[row] = int(index)
	}
	return indexes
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

// loadOwnTargets gives no target to a particle whose target_x and target_y are empty.
func (l *loader) loadOwnTargets(p *throng.Particles, g group) {
	var axes [3][]float64
	for i, name := range []string{"target_x", "target_y", "target_z"} {
		var err error
		axes[i], err = g.within(name, -maxCoordinate, maxCoordinate)
		l.doc.Fail(err)
	}
	x, y := g.columns.Find("target_x"), g.columns.Find("target_y")
	if (x == nil || y == nil) && len(axes[0])+len(axes[1])+len(axes[2]) > 0 {
		l.root.Key("particles").Fail("the particles have only part of a target; give both target_x and target_y")
	}
	if len(axes[0]) == 0 || l.failed() {
		return
	}
	p.Targets, p.HasTargets = make([]throng.Vec, len(axes[0])), make([]bool, len(axes[0]))
	for row := range p.Targets {
		p.Targets[row] = throng.Vec{X: axes[0][row], Y: axes[1][row]}
		if axes[2] != nil {
			p.Targets[row].Z = axes[2][row]
		}
		p.HasTargets[row] = !x.IsEmpty(row) || !y.IsEmpty(row)
		if l.Projection != nil && p.HasTargets[row] {
			if err := geo.Check(p.Targets[row]); err != nil {
				l.doc.Fail(g.errorAt(x, row, "the target %w", err))
				return
			}
			p.Targets[row] = l.Projection.Metres(p.Targets[row])
		}
	}
}
