package render

import (
	"fmt"
	"math"
	"sort"
	"strconv"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/census"
	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/internal/text"
)

const mostCounterCurves = 8

// A chart has time across, and a count of particles up.
type chart struct {
	*painter
	origin, corner pixel
	seconds, most  float64
}

func (c *chart) at(time, count float64) pixel {
	return pixel{
		c.origin.x + float32(time/c.seconds)*(c.corner.x-c.origin.x),
		c.origin.y + float32(count/c.most)*(c.corner.y-c.origin.y),
	}
}

// paintArrivals draws how many had arrived, and had crossed each counter, by each time.
func (p *painter) paintArrivals(t *census.Run) {
	stage, e := p.stage(), p.run.Engine
	c := chart{
		painter: p, seconds: max(e.Time(), 1e-9), most: float64(max(p.population, 1)),
		origin: pixel{70 * p.pen, float32(stage.Dy()) - 50*p.pen}, corner: pixel{float32(stage.Dx()) - 30*p.pen, 44 * p.pen},
	}
	if all, done := t.Arrivals.When(100, p.population); done && all > 0 {
		c.seconds = min(c.seconds, 1.05*all)
	}
	curves := t.Counts[:min(len(t.Counts), mostCounterCurves)]
	for _, count := range curves {
		c.most = max(c.most, float64(len(count.Forward)+len(count.Back)))
	}
	p.canvas.fill(p.canvas.Rect, sketch.Background)
	c.paintAxes()
	for i, count := range curves {
		c.paintCurve(sketch.IslandColor(1+i), 1.6, count.Forward, count.Back)
	}
	arrived := sketch.StatusColor(throng.Arrived)
	c.paintCurve(arrived, 2.6, t.Arrivals)
	for _, percent := range []float64{50, 90, 100} {
		if time, ok := t.Arrivals.When(percent, p.population); ok {
			at, label := c.at(time, percent*float64(p.population)/100), fmt.Sprintf("%g%% by %.1f s", percent, time)
			p.canvas.disc(at, 4*p.pen, p.canvas.ink(brightText, 1))
			p.canvas.haloText(p.fonts.body, pixel{max(at.x-measure(p.fonts.body, label)-8*p.pen, c.origin.x), at.y - 8*p.pen}, label, brightText)
		}
	}
	if p.hasLegend() {
		l := p.beginLegend()
		l.row(l.dash(arrived), "arrived", len(t.Arrivals))
		for i, count := range curves {
			l.row(l.dash(sketch.IslandColor(1+i)), shorten(p.fonts.body, count.Name, 120*p.pen), len(count.Forward)+len(count.Back))
		}
		l.rowIfAny(func(pixel) {}, "more counters", len(t.Counts)-len(curves))
	}
	p.summary = Summary{Pictures: 1, Frame: p.run.Number(), Islands: len(sketch.NewGround(e, p.space).Islands), Counts: e.Counts()}
}

func (c *chart) paintAxes() {
	face, grid := c.fonts.small, c.canvas.ink(dimText, 0.25)
	step := roundStep(c.seconds / 10)
	for i := 0.0; i*step <= c.seconds; i++ {
		at, label := c.at(i*step, 0), strconv.FormatFloat(i*step, 'g', 6, 64)+" s"
		c.canvas.line(at, pixel{at.x, c.corner.y}, 1, grid)
		c.canvas.text(face, at.moved(-measure(face, label)/2, 20*c.pen), label, dimText)
	}
	for count := 0.0; count <= c.most; count += math.Ceil(roundStep(c.most / 10)) {
		at, label := c.at(0, count), text.Grouped(int(count))
		c.canvas.line(at, pixel{c.corner.x, at.y}, 1, grid)
		c.canvas.text(face, at.moved(-measure(face, label)-8*c.pen, 4*c.pen), label, dimText)
	}
}

// paintCurve draws the running total of some events, a point to each column of pixels.
func (c *chart) paintCurve(color sketch.Color, width float32, events ...census.Times) {
	from, columns := c.origin, max(int(c.corner.x-c.origin.x), 1)
	for column := range columns + 1 {
		time, count := c.seconds*float64(column)/float64(columns), 0
		for _, times := range events {
			count += sort.Search(len(times), func(i int) bool { return times[i] > time })
		}
		to := c.at(time, float64(count))
		c.canvas.line(from, to, width*c.pen, c.canvas.ink(color, 1))
		from = to
	}
}
