package main

import (
	"bytes"
	"fmt"
)

// A series is the dots of one colour in a plot.
type series struct {
	name, color string
	radius      float64
	points      []point
}

// An axis runs from 0 to its end, with a line at each step.
type axis struct {
	name      string
	end, step float64
}

// plot returns a scatter plot as SVG.
func plot(x, y axis, all ...series) []byte {
	const left, right, top, bottom = 56, 620, 36, 340
	across := func(v float64) float64 { return left + v/x.end*(right-left) }
	up := func(v float64) float64 { return bottom + v/y.end*(top-bottom) }
	var svg bytes.Buffer
	line := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	line(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 384" font-family="sans-serif" font-size="12" fill="#222">`)
	line(`<rect width="640" height="384" fill="#fff"/>`)
	for v := 0.0; v <= x.end; v += x.step {
		line(`<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0[1]f" y="%[4]d" text-anchor="middle">%g</text>`, across(v), top, bottom, bottom+16, v)
	}
	for v := 0.0; v <= y.end; v += y.step {
		line(`<path d="M%d %.0fH%d" stroke="#ddd"/><text x="%d" y="%.0f" text-anchor="end">%g</text>`, left, up(v), right, left-6, up(v)+4, v)
	}
	line(`<text x="%d" y="376" text-anchor="middle">%s</text>`, (left+right)/2, x.name)
	line(`<text transform="translate(16 %d) rotate(-90)" text-anchor="middle">%s</text>`, (top+bottom)/2, y.name)
	for i, s := range all {
		line(`<circle cx="%d" cy="16" r="4" fill="%s"/><text x="%d" y="20">%s</text>`, left+4+180*i, s.color, left+14+180*i, s.name)
		line(`<g fill="%s" fill-opacity="0.75">`, s.color)
		for _, p := range s.points {
			line(`<circle cx="%.0f" cy="%.0f" r="%g"/>`, across(p.x), up(p.y), s.radius)
		}
		line(`</g>`)
	}
	line(`</svg>`)
	return svg.Bytes()
}
