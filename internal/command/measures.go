package command

import (
	"fmt"
	"strings"

	"github.com/throng-sim/throng/internal/census"
	"github.com/throng-sim/throng/internal/text"
)

// sayMeasures gives the times by which shares of a crowd had arrived, and what each counter saw.
func (p *performance) sayMeasures() {
	if p.census == nil {
		return
	}
	var shares []string
	for _, share := range []struct {
		percent float64
		name    string
	}{{50, "50%"}, {90, "90%"}, {100, "all"}} {
		if time, ok := p.census.Arrivals.When(share.percent, p.particles); ok {
			shares = append(shares, fmt.Sprintf("%s by %.1f s", share.name, time))
		}
	}
	if shares != nil {
		p.Sayf("arrived: %s", strings.Join(shares, ", "))
	}
	for _, c := range p.census.Counts {
		if len(c.Forward) > 0 && len(c.Back) > 0 {
			p.Sayf("counter %q: direction 1, %s; direction -1, %s", c.Name, describeFlow(c.Forward), describeFlow(c.Back))
		} else {
			p.Sayf("counter %q: %s", c.Name, describeFlow(append(c.Forward, c.Back...)))
		}
	}
}

func describeFlow(times census.Times) string {
	if flow, ok := times.Flow(); ok {
		return fmt.Sprintf("%s crossed, %.3g a second", text.Grouped(len(times)), flow)
	}
	return text.Grouped(len(times)) + " crossed"
}
