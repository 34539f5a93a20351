package metric

import (
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/clearance"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

// Bodies of different radii need different routes only if some edge leads through a gap that
// one can pass and the other cannot. So the radii fall into a few sizes, parted by the widths
// of those gaps, and each set of equal kinds has a profile for each size.

// maxSizes bounds the profiles, and so the fields. With more widths than that, a body may go
// round a gap that it could just have passed.
const maxSizes = 8

// Radii say how large the particles are. All are 0 without avoidance.
type Radii struct {
	// Common is the radius of those that have none of their own.
	Common, Least, Most float32
}

// A size is the bodies that need gaps of up to a width.
type size struct {
	width float32
	// radius is that of the smallest such body.
	radius float32
	// gaps are those that are narrower, and index is nil if there are none.
	gaps  []crowd.Wall
	index *crowd.Walls
}

// Sized returns the profile of a kind for a radius, where 0 means the common one.
func (m *Metric) Sized(kind int, radius float32) *Profile {
	profiles := m.OfKind(kind)
	if radius == 0 {
		radius = m.radii.Common
	}
	for len(profiles) > 1 && clearance.Needs(radius) > profiles[0].size().width {
		profiles = profiles[1:]
	}
	return profiles[0]
}

// OfKind returns a kind's profiles, from the smallest size up.
func (m *Metric) OfKind(kind int) []*Profile {
	return m.Profiles[m.profileOf[kind]*len(m.sizes):][:len(m.sizes)]
}

func (p *Profile) size() *size { return &p.metric.sizes[p.Index%len(p.metric.sizes)] }

// tooNarrow reports whether an arc leads through a gap that the profile's bodies cannot pass.
func (p *Profile) tooNarrow(arc int32) bool {
	return slice.At(p.metric.barriers.widths, int(arc), barred) < p.size().width
}

// Sees reports whether the profile's bodies can walk straight from a position to a waypoint.
func (p *Profile) Sees(at spatial.Vec, node int32) bool {
	w, gaps := p.metric.world, p.size().index
	return w.Sees(at, node) && (gaps == nil || gaps.Clear(w.Up.Ground(w.Local(at)), w.Up.Ground(w.Points.At(node)), 0))
}

// fitSizes sorts the radii into sizes for the walls in force. It makes new profiles if
// any particle may now belong to another.
func (m *Metric) fitSizes(radii Radii) Change {
	old, oldRadii := m.sizes, m.radii
	m.radii, m.sizes, m.barriers.widths = radii, []size{{radius: radii.Least}}, nil
	if survey := m.world.Survey(); survey != nil && radii.Most > 0 {
		if gaps := clearance.Gaps(survey.Walls, m.world.WallIndex(), clearance.Needs(radii.Most)); len(gaps) > 0 {
			m.partByGaps(gaps)
		}
	}
	sameWidths := slices.EqualFunc(old[:len(old)-1], m.sizes[:len(m.sizes)-1], func(a, b size) bool { return a.width == b.width })
	if sameWidths && (len(old) == 1 || oldRadii.Common == radii.Common) {
		return 0
	}
	b := &BakedCosts{model: m.model, profileOf: m.profileOf}
	for i := 0; i < len(m.Profiles); i += len(old) {
		b.baked = append(b.baked, m.Profiles[i].Baked)
	}
	return m.Replace(b)
}

func (m *Metric) partByGaps(gaps []clearance.Gap) {
	survey, g := m.world.Survey(), m.world.Graph
	narrowerThan := func(width float32) size {
		s := size{width: width}
		for _, gap := range gaps {
			if gap.Width < width {
				s.gaps = append(s.gaps, gap.Wall)
			}
		}
		s.index, _ = crowd.NewWalls(s.gaps, survey.Height) // they lie between walls that were indexed
		return s
	}
	largest, points := narrowerThan(clearance.Needs(m.radii.Most)), survey.Points()
	var parting []float32
	m.barriers.widths = make([]float32, len(g.Head))
	for arc, head := range g.Head {
		width := clearance.Narrowest(largest.index, points[g.Tail(int32(arc))], points[head])
		if m.barriers.widths[arc] = width; width >= clearance.Needs(m.radii.Least) && width < largest.width && !m.barriers.walled[arc] {
			parting = append(parting, width)
		}
	}
	slices.Sort(parting)
	parting = slices.Compact(parting)
	m.sizes = m.sizes[:0]
	for i, count := 0, min(len(parting), maxSizes-1); i < count; i++ {
		m.sizes = append(m.sizes, narrowerThan(parting[i*len(parting)/count]))
	}
	m.sizes = append(m.sizes, largest)
	m.sizes[0].radius = m.radii.Least
	for i := 1; i < len(m.sizes); i++ {
		m.sizes[i].radius = m.sizes[i-1].width / 2
	}
}

// Resizes reports whether adding and removing some walls may change which bodies fit where,
// or where a waypoint stands. Such an edit needs SetWalled, and not SetSomeWalled.
func (m *Metric) Resizes(add, remove []world.Wall) bool {
	return m.barriers.widths != nil && m.radii.Least != m.radii.Most || m.world.Pinches(add, remove, clearance.Needs(m.radii.Most))
}
