package command

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/throng-sim/throng/internal/census"
	"github.com/throng-sim/throng/internal/podium"
	"github.com/throng-sim/throng/scene"
)

// A performance is one run of a scene, with its outputs.
type performance struct {
	*Console
	RunOptions
	scene  *scene.Scene
	run    *scene.Run
	film   *film // nil without output
	books  []logbook
	edges  edgeCounter
	podium podium.Podium
	census *census.Run // nil without avoidance or counters

	particles         int // at frame 0, born or not
	setup, simulation time.Duration

	first     int             // the steps that were taken before it was resumed
	interrupt context.Context // ends when the run should save and stop
}

// Run simulates a scene, writes what the options ask for, and sums it up.
func Run(ctx context.Context, c *Console, s *scene.Scene, o RunOptions) (err error) {
	if o.EdgeCounts != "" {
		s = new(*s)
		s.Settings.CountEdges = true
	}
	p := &performance{Console: c, RunOptions: o, scene: s, edges: edgeCounter{period: o.Period}, interrupt: ctx}
	defer p.close()
	if o.Save != "" {
		ctx = context.WithoutCancel(ctx) // a frame that has begun is finished, and then saved
	}
	if err := p.open(ctx); err != nil {
		return err
	}
	began := time.Now()
	if o.Resume != "" {
		err = p.resume(p.interrupt)
	} else {
		p.run, err = c.Start(p.interrupt, s)
	}
	if err != nil {
		return err
	}
	p.setup, p.particles = time.Since(began), cmp.Or(p.particles, p.run.Engine.Len()+p.run.Engine.Counts().Unborn)
	if p.census == nil && (s.Settings.Avoidance != nil || len(s.Counters) > 0) {
		p.census = census.New(p.run.Engine)
	}
	if err := p.play(ctx); err != nil {
		return err
	}
	if err := p.finish(ctx); err != nil {
		return err
	}
	if p.film != nil {
		p.film.warnOfOlderFrames(c)
	}
	return p.summarise(ctx)
}

// open comes before the long work, so that a bad path is found at once.
func (p *performance) open(ctx context.Context) (err error) {
	if err = p.Check(); err == nil {
		p.removeLeftovers(append(p.logs(), p.Output)...)
		err = p.prepareSaving()
	}
	if err == nil && !p.NoOutput {
		p.film, err = p.newFilm(ctx, p.scene, p.RunOptions)
	}
	if err == nil {
		p.books, err = p.openLogbooks(ctx, p.scene, p.RunOptions, &p.edges)
	}
	if p.Crossings != "" && len(p.scene.Counters) == 0 {
		p.Sayf("warning: the scene has no [[counter]], so there are no crossings")
	}
	if p.Events != "" && p.scene.Course == nil {
		p.Sayf("warning: the scene has no [course], so there are no events")
	}
	if p.From > 0 && p.Every == 0 {
		p.Sayf("warning: --from has no effect without --every")
	}
	return err
}

// play goes to the last frame, and writes all that comes before it.
func (p *performance) play(ctx context.Context) error {
	streams := slices.Contains(p.logs(), "-") || p.film != nil && p.Every > 0 && isStandard(p.Output)
	var bar *Progress
	if !streams || !p.OutIsTerminal {
		bar = p.Progress("simulating", p.scene.Frames)
	}
	defer bar.Close()
	for {
		frame := p.run.Frame()
		if p.Resume == "" || frame > p.first { // the run that saved a frame has noted it
			if err := p.note(); err != nil {
				return err
			}
		}
		last := frame >= p.scene.Frames || p.UntilDone && p.done()
		if err := p.saveIfDue(ctx, last); err != nil || last {
			return err
		}
		if p.film != nil && p.Every > 0 && p.run.Number() >= p.From && frame%p.Every == 0 {
			if err := p.film.shoot(ctx, p.run, nil); err != nil {
				return err
			}
		}
		began := time.Now()
		if err := cmp.Or(p.run.Next(ctx), ctx.Err()); err != nil {
			return err
		}
		p.simulation += time.Since(began)
		bar.Set(frame + 1)
	}
}

// note adds the last step to the logbooks and the summary.
func (p *performance) note() error {
	for _, book := range p.books {
		if err := book.add(p.run); err != nil {
			return err
		}
	}
	if p.podium.Notice(p.run); p.census != nil {
		p.census.Add(p.run.Engine)
	}
	return nil
}

func (p *performance) done() bool { return p.run.Engine.Counts().Done() && !p.run.ChangesToCome() }

// finish writes the last frame. No file is put in place until all are written.
func (p *performance) finish(ctx context.Context) error {
	for _, book := range p.books {
		if err := cmp.Or(book.finish(p.run.Engine), book.seal()); err != nil {
			return err
		}
	}
	if p.film != nil {
		bar := p.progressBeside(p.Output, "writing", p.run.Engine.Len())
		defer bar.Close()
		if err := p.film.shoot(ctx, p.run, bar); err != nil {
			return err
		}
		if err := p.film.commit(); err != nil {
			return err
		}
	}
	for _, book := range p.books {
		if err := book.commit(); err != nil {
			return err
		}
	}
	return nil
}

func (p *performance) close() {
	for _, book := range p.books {
		book.discard()
	}
	if p.film != nil {
		p.film.close()
	}
	if p.run != nil {
		p.run.Close()
	}
}
