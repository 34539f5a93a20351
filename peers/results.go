package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"time"

	"github.com/throng-sim/throng/internal/measure"
)

// A contest runs the comparisons, and keeps their results.
type contest struct {
	programs
	shrink  int
	scenes  []string
	maps    []string
	results []result
	peaks   []string
}

// A result is one comparison. Its target is the least ratio wanted, or 0.
type result struct {
	work, peer   string
	ours, theirs time.Duration
	target       float64
}

func (r result) ratio() float64 { return float64(r.theirs) / float64(r.ours) }

const header = "| Work | Throng, ms | Against | ms | Times as fast | Target |\n|---|--:|---|--:|--:|---|"

func (c *contest) report(r result) {
	c.results = append(c.results, r)
	target := ""
	if r.target > 0 {
		target = fmt.Sprintf("%.3g", r.target)
		if r.ratio() < r.target {
			target += ", **missed**"
		}
	}
	fmt.Printf("| %s | %.1f | %s | %.1f | %.2f | %s |\n",
		r.work, measure.Milliseconds(r.ours), r.peer, measure.Milliseconds(r.theirs), r.ratio(), target)
}

// chart draws a bar for each result that has a target, on a scale of powers of two.
func chart(results []result) []byte {
	const left, perDoubling, lowest, highest, rowHeight, top = 440, 42, -2, 8, 24, 48
	x := func(ratio float64) float64 {
		return left + perDoubling*(min(max(math.Log2(ratio), lowest), highest)-lowest)
	}
	var rows bytes.Buffer
	y := top
	for _, r := range results {
		if r.target == 0 {
			continue
		}
		colour := "#2a7de1"
		if r.ratio() < r.target {
			colour = "#e1812a"
		}
		from, to := min(x(1), x(r.ratio())), max(x(1), x(r.ratio()))
		fmt.Fprintf(&rows, `<text x="%d" y="%d" text-anchor="end">%s</text>`, left-8, y+13, html.EscapeString(r.work+" · "+r.peer))
		fmt.Fprintf(&rows, `<rect x="%.1f" y="%d" width="%.1f" height="17" fill="%s"/>`, from, y, to-from, colour)
		fmt.Fprintf(&rows, `<path d="M%.1f %dv21" stroke="#222" stroke-width="2"/>`, x(r.target), y-2)
		fmt.Fprintf(&rows, `<text x="%.1f" y="%d">%.3g×</text>`+"\n", max(to, x(r.target))+6, y+13, r.ratio())
		y += rowHeight
	}
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %d" font-family="sans-serif" font-size="12" fill="#222">`+"\n", x(math.Inf(1))+56, y+8)
	svg.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	fmt.Fprintf(&svg, `<text x="%d" y="16" font-weight="bold">Times as fast. The mark is the target; orange misses it.</text>`+"\n", left)
	for power := lowest; power <= highest; power++ {
		ratio := math.Ldexp(1, power)
		fmt.Fprintf(&svg, `<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0f" y="%d" text-anchor="middle">%g</text>`+"\n", x(ratio), top-6, y, x(ratio), top-10, ratio)
	}
	return fmt.Appendf(svg.Bytes(), "%s</svg>\n", rows.Bytes())
}
