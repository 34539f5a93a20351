package render

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"math"

	"github.com/throng-sim/throng/internal/census"
	"github.com/throng-sim/throng/scene"
)

const (
	mostPictures   = 150
	picturesPerSec = 25
	longestGIF     = 20.0 // seconds; a longer scene is sped up
	finalPause     = 1.0  // seconds
)

// PNG simulates a scene and writes a picture of its last frame. If no particle
// has a path left by then, it shows the paths of frame 0.
func PNG(ctx context.Context, w io.Writer, s *scene.Scene, o Options) (Summary, error) {
	return withPainter(ctx, s, o, func(p *painter) error {
		if err := p.paintSubject(ctx); err != nil {
			return err
		}
		if o.Palette {
			return png.Encode(w, newPalette(p.canvas.RGBA, p.keyColors()).reduce(p.canvas.RGBA))
		}
		return png.Encode(w, p.canvas.RGBA)
	})
}

func (p *painter) paintSubject(ctx context.Context) error {
	switch e := p.run.Engine; p.options.Show {
	case Arrivals:
		t := census.New(e)
		t.Add(e)
		p.watch = func() { t.Add(e) }
		if err := p.simulate(ctx, p.scene.Frames); err != nil {
			return err
		}
		p.paintArrivals(t)
		return nil
	case MeanDensity, PeakDensity:
		p.watchDensity()
	default:
		p.firstPaths = p.tracePaths(e.Counts())
	}
	return p.paintFrame(ctx, p.scene.Frames)
}

// GIF simulates a scene and writes an animation that ends on its last frame.
// The camera stays as it is for the first picture.
func GIF(ctx context.Context, w io.Writer, s *scene.Scene, o Options) (Summary, error) {
	if last := s.StartFrame() + s.Frames; o.From > last {
		return Summary{}, fmt.Errorf("--from is %d, but the scene ends at frame %d: lower it, or raise --frames", o.From, last)
	}
	o.From = max(o.From-s.StartFrame(), 0) // from here on it counts steps
	return withPainter(ctx, s, o, func(p *painter) error { return p.animate(ctx, w) })
}

func withPainter(ctx context.Context, s *scene.Scene, o Options, work func(*painter) error) (Summary, error) {
	p, err := newPainter(ctx, s, o)
	if err != nil {
		return Summary{}, err
	}
	defer p.run.Close()
	err = work(p)
	return p.summary, err
}

func (p *painter) animate(ctx context.Context, w io.Writer) error {
	// Discs on whole pixels all look alike, so a GIF of a crowd compresses to about half the size.
	p.snap = true
	s, o := p.scene, p.options
	frames := float64(s.Frames - o.From)
	every := min(o.Every, s.Frames)
	if every == 0 {
		every = int(math.Ceil(max(frames/(mostPictures-1), min(s.FPS/picturesPerSec, frames), 1)))
	}
	secondsPerFrame := min(1/s.FPS, longestGIF/max(frames, 1))
	out := newGIFWriter(w, p.keyColors())
	for frame := o.From; ; {
		if err := p.paintFrame(ctx, frame); err != nil {
			return err
		}
		if frame == s.Frames {
			return out.end(p.canvas.RGBA, finalPause)
		}
		next := min(frame+every, s.Frames)
		if err := out.add(p.canvas.RGBA, float64(next-frame)*secondsPerFrame); err != nil {
			return err
		}
		frame = next
	}
}
