package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// The page's table stands between these lines.
const tableStart, tableEnd = "<!-- go run -C peers . --page writes from here -->\n", "<!-- to here -->\n"

// writePage replaces the table and the chart of the performance page, in the folder of the docs.
func writePage(docs, table string, results []result) error {
	path := filepath.Join(docs, "performance.md")
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), tableStart)
	_, after, found := strings.Cut(rest, tableEnd)
	if !found {
		return fmt.Errorf("%s has no place for the table: add the lines %q and %q", path, tableStart, tableEnd)
	}
	if err := os.WriteFile(filepath.Join(docs, "images", "performance.svg"), chart(results), 0o666); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(before+tableStart+"\n"+table+"\n"+tableEnd+after), 0o666)
}

// chart draws a bar for each target that is so many times as fast as a rival, on a scale of powers of two.
func chart(results []result) []byte {
	const left, perDoubling, lowest, highest, rowHeight, top = 440, 42, -1, 9, 24, 48
	x := func(ratio float64) float64 {
		return left + perDoubling*(min(max(math.Log2(ratio), lowest), highest)-lowest)
	}
	var rows bytes.Buffer
	y := top
	for _, r := range results {
		if r.rival == "" || r.target == none || len(r.figures) != 1 {
			continue
		}
		ratio, colour := r.figures[0].value, "#2a7de1"
		if r.missed {
			colour = "#e1812a"
		}
		from, to := min(x(1), x(ratio)), max(x(1), x(ratio))
		fmt.Fprintf(&rows, `<text x="%d" y="%d" text-anchor="end">%s</text>`, left-8, y+13, html.EscapeString(r.work+" · "+r.rival))
		fmt.Fprintf(&rows, `<rect x="%.1f" y="%d" width="%.1f" height="17" fill="%s"/>`, from, y, to-from, colour)
		fmt.Fprintf(&rows, `<path d="M%.1f %dv21" stroke="#222" stroke-width="2"/>`, x(r.target), y-2)
		fmt.Fprintf(&rows, `<text x="%.1f" y="%d">%s×</text>`+"\n", max(to, x(r.target))+6, y+13, rounded(ratio))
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
