package scene

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
	"github.com/throng-sim/throng/internal/slice"
)

// Particles may come from a file for each frame. A file lists all who exist at its frame,
// by id. Its positions count only for those who are new, since the engine moves the others.

// loadCast reads the particles' file, or the first of their sequence.
func (l *loader) loadCast(ctx context.Context, t document.Value) group {
	a := l.loadAnimation(ctx, t, l.readOptions(t.Key("columns"), read.MostParticles, l.Labels.particles))
	if len(a.files) == 0 {
		return a.first
	}
	if birth := t.Key("birth"); birth.Given() {
		birth.Fail("particles from a sequence appear with the file that first lists them; remove birth, or make it a column of the files")
	}
	l.cast = a
	return a.first
}

// ParticlesChange reports whether the particles come from a file for each frame. The scene's
// Particles are then those of the first.
func (s *Scene) ParticlesChange() bool { return s.cast != nil }

// Particles returns the particles as their latest file lists them, or else as the scene
// does, and the scene's Output by their rows. It returns the same pointer until the next
// file is read. Neither result may be changed.
func (r *Run) Particles() (*throng.Particles, []Channel) { return r.listed, r.output }

// Added returns how many particles the scene has added so far, born or not, in all shards.
func (r *Run) Added() int { return r.scene.Count() + r.addedLater }

func (r *Run) changeParticles(ctx context.Context) error {
	s := r.scene
	if s.cast == nil {
		return nil
	}
	g, changed, err := s.cast.advance(ctx, r.cast, r.frame, nil)
	if err != nil || !changed {
		return err
	}
	listed, err := s.particlesOf(g)
	if errors.Is(err, errPartTarget) {
		return fmt.Errorf("%s: %w", g.file, err)
	} else if err != nil {
		return err
	}
	output, err := outputOf(s.Output, g)
	if err != nil {
		return err
	}
	if err := cmp.Or(r.dismiss(g), r.follow(g, &listed)); err != nil {
		return r.blame(err)
	}
	r.cast, r.listed, r.output = g, &listed, output
	return nil
}

// outputOf returns the output's channels with the particles' own values from a later file.
func outputOf(first []Channel, g group) ([]Channel, error) {
	output := slices.Clone(first)
	for i, c := range first {
		if c.Numbers == nil && c.Text == nil || len(g.Points) == 0 {
			continue
		}
		column := g.columns.Find(c.Name)
		if column == nil {
			return nil, fmt.Errorf("%s: there is no column %q, which the output needs; give every file of the sequence the same columns", g.file, c.Name)
		}
		output[i] = Channel{Name: c.Name, Numbers: column.Values(), Text: column.Text}
	}
	return output, nil
}

// dismiss removes the particles that the last file listed and the next does not.
func (r *Run) dismiss(next group) error {
	var gone []throng.Handle
	rowOf := next.rows()
	for row := range r.cast.Points {
		if id := r.cast.ID(row); rowOf(id) < 0 {
			if h, exists := r.Engine.Find(id); exists {
				gone = append(gone, h)
			}
		}
	}
	return r.Engine.Remove(gone)
}

// follow adds the particles that are new in a file, and gives the others its values. One that
// was removed on arrival stays away until a file has left it out.
func (r *Run) follow(next group, p *throng.Particles) error {
	var fresh, staying []int
	var handles []throng.Handle
	lastRowOf := r.cast.rows()
	for row := range next.Points {
		if h, exists := r.Engine.Find(next.ID(row)); exists {
			staying, handles = append(staying, row), append(handles, h)
		} else if lastRowOf(next.ID(row)) < 0 {
			fresh = append(fresh, row)
		}
	}
	if err := r.redirect(handles, pickParticles(p, staying)); err != nil {
		return err
	}
	batch := pickParticles(p, fresh)
	batch.IDs = generate(new([]int64), 0, len(fresh), func(i int) int64 { return next.ID(fresh[i]) })
	r.scene.fillDefaults(&batch)
	r.addedLater += len(fresh)
	return r.Engine.Add(batch, nil)
}

// redirect gives particles the values of those columns that a file has.
func (r *Run) redirect(handles []throng.Handle, p throng.Particles) error {
	e := r.Engine
	var aiming, aimless []throng.Handle
	var targets []throng.Vec
	for i, target := range p.Targets {
		if slice.At(p.HasTargets, i, true) {
			aiming, targets = append(aiming, handles[i]), append(targets, target)
		} else {
			aimless = append(aimless, handles[i])
		}
	}
	err := cmp.Or(e.Retarget(aiming, targets), e.ClearTargets(aimless), assign(handles, p.Goals, e.AssignGoal), assign(handles, p.Kinds, e.AssignKind))
	if len(p.SpeedScales) > 0 {
		err = cmp.Or(err, e.SetSpeedScales(handles, p.SpeedScales))
	}
	for i, locked := range p.Locked {
		err = cmp.Or(err, e.SetLocked(handles[i:i+1], locked))
	}
	return err
}

// assign calls set once for each index that some of the particles have.
func assign(handles []throng.Handle, indexes []int, set func([]throng.Handle, int) error) (err error) {
	byIndex := map[int][]throng.Handle{}
	for i, index := range indexes {
		byIndex[index] = append(byIndex[index], handles[i])
	}
	for _, index := range slices.Sorted(maps.Keys(byIndex)) {
		err = cmp.Or(err, set(byIndex[index], index))
	}
	return err
}

func pickParticles(p *throng.Particles, rows []int) throng.Particles {
	return throng.Particles{
		Positions: read.Pick(p.Positions, rows), Kinds: read.Pick(p.Kinds, rows), Goals: read.Pick(p.Goals, rows),
		Births: read.Pick(p.Births, rows), Starts: read.Pick(p.Starts, rows),
		Targets: read.Pick(p.Targets, rows), HasTargets: read.Pick(p.HasTargets, rows),
		SpeedScales: read.Pick(p.SpeedScales, rows), Radii: read.Pick(p.Radii, rows), Locked: read.Pick(p.Locked, rows),
	}
}
