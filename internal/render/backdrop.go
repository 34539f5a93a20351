package render

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/sketch"
)

// fewEdges are drawn brighter, since they cover too little to compete with the particles.
const fewEdges = 3000

var (
	costRamp       = ramp{{0xe9, 0xf2, 0xb4}, {0x6c, 0xc4, 0x8c}, {0x27, 0x8c, 0x96}, {0x3c, 0x60, 0xb4}, {0x66, 0x38, 0xa4}}
	unreachedColor = sketch.Color{0x96, 0x40, 0x4a}
)

// A backdrop is the painted ground, kept while its points and colours stay the same.
type backdrop struct {
	ground *sketch.Ground
	colors []sketch.Color
	pixels []uint8

	dearest   float64 // the cost at the end of the ramp
	unreached int     // waypoints with no route
	busiest   int64   // the count at the end of its ramp
}

func (p *painter) paintBackdrop(ctx context.Context) error {
	b, colors := &p.backdrop, p.ground.Colors
	if p.options.ByCost {
		var err error
		if colors, err = p.costColors(ctx); err != nil {
			return err
		}
	}
	if b.ground == p.ground && slices.Equal(b.colors, colors) && !p.options.ByCount {
		copy(p.canvas.Pix, b.pixels)
		return nil
	}
	p.canvas.fill(p.canvas.Rect, sketch.Background)
	if err := p.paintGround(ctx, colors); err != nil {
		return err
	}
	b.ground, b.colors, b.pixels = p.ground, colors, append(b.pixels[:0], p.canvas.Pix...)
	return nil
}

func (p *painter) costColors(ctx context.Context) ([]sketch.Color, error) {
	field, err := p.run.Engine.Field(ctx, p.options.Goal, p.options.Kind)
	if err != nil {
		return nil, err
	}
	b, signposts := &p.backdrop, slices.Concat(field...)
	b.dearest, b.unreached = 0, 0
	for _, s := range signposts {
		if math.IsInf(s.Cost, 1) {
			b.unreached++
		} else {
			b.dearest = max(b.dearest, s.Cost)
		}
	}
	colors := make([]sketch.Color, len(signposts))
	for i, s := range signposts {
		if colors[i] = unreachedColor; !math.IsInf(s.Cost, 1) {
			colors[i] = costRamp.at(float32(s.Cost / b.dearest))
		}
	}
	return colors, nil
}

// paintGround draws edges and then waypoints, sized by the room between them.
// Where there is hardly any they merge into a solid area, which shows no moiré.
func (p *painter) paintGround(ctx context.Context, colors []sketch.Color) error {
	c, g := p.canvas, p.ground
	if p.paintFaces(g.Faces); g.FacesOnly && !p.options.ByCost {
		return nil
	}
	places := make([]pixel, len(g.Points))
	for i, point := range g.Points {
		places[i] = p.camera.project(point)
	}
	room := p.camera.pixels(g.Spacing)
	if room == 0 {
		room = float32(c.clip.Dx()) / float32(math.Sqrt(float64(len(places))))
	}
	width, radius, strength := clamp(room/16, 0.8, 1.6*p.pen), clamp(room/9, 1, 3.2*p.pen), float32(0.6)
	solid := room < 5 && len(g.Edges) > 0
	if solid {
		width = max(room*0.7, 1.2)
	}
	if len(g.Edges) < fewEdges {
		strength = 0.9
	}
	streets := p.streets()
	for i, edge := range g.Edges {
		if i%65536 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		color := sketch.Background.Mix(colors[edge[0]].Mix(colors[edge[1]], 0.5), strength)
		for _, s := range streets[pairOf(edge)] {
			p.paintStreet(s, places, width, c.ink(color, 1))
		}
		if streets[pairOf(edge)] == nil {
			c.line(places[edge[0]], places[edge[1]], width, c.ink(color, 1))
		}
	}
	if p.options.ByCount {
		p.paintCounts(streets, places, width)
		return nil
	}
	for i, at := range places {
		if solid {
			c.disc(at, max(width/2, 0.7), c.ink(sketch.Background.Mix(colors[i], strength), 1))
		} else {
			c.disc(at, radius, c.ink(colors[i], 1))
		}
	}
	return nil
}
