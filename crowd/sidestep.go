package crowd

import "github.com/throng-sim/throng/internal/slice"

// A Sidestep is a particle's memory of being blocked. The zero value means that it is not blocked.
//
// A particle that is slowed aims about 0.3 radians to its right, which breaks a
// head-on symmetry. One that is nearly stopped looks less far ahead and keeps
// back from those in front, which clears an arch at a door. One that still gets
// nowhere takes a step back, which opens a closed ring.
type Sidestep struct {
	blocked float32 // rises through the levels below
}

// Levels of being blocked. Each behaviour fades in over one level.
const (
	jammed     = 1   // the sidestep is whole, and keeping back begins
	frozen     = 2.5 // from here it rises by its impatience
	retreating = 3   // on reaching this, it leaps to retreatFor levels above
	retreatFor = 1.5
)

// Paces are shares of the preferred speed, and rates are levels a second.
// The level falls by one a second.
const (
	blockedPace = 0.6
	jammedPace  = 0.2
	frozenPace  = 0.06

	turnRate = 5
	jamRate  = 2

	millingShare = 0.2 // of its impatience, for one that moves but gets nowhere

	turnSine = 0.29552 // sin(0.3)
)

// update follows a row's new velocity. A settling particle does not sidestep,
// which would set the whole group turning.
func (s *Sidestep) update(p *Particles, row int, v vec, settling bool, dt float32) {
	preferred, speed := p.preferred(row), p.MaxSpeed[row]
	// Paces are compared by their signed squares, which spares a root.
	made, square := preferred.dot(v), preferred.square()
	made *= abs(made)
	wanted := min(square, speed*speed)
	calmer := max(s.blocked-dt, 0)
	switch {
	case made >= square*wanted*(blockedPace*blockedPace) || settling || s.blocked > retreating || slice.At(p.Locked, row, false):
		s.blocked = calmer
	case s.blocked < jammed:
		s.blocked = min(s.blocked+float32(dt*turnRate), jammed)
	case s.blocked >= frozen && v.square() < wanted*(frozenPace*frozenPace):
		s.tire(row, dt)
	case s.blocked >= frozen && made < square*wanted*(jammedPace*jammedPace):
		s.tire(row, dt*millingShare)
	case made < square*wanted*(jammedPace*jammedPace):
		s.blocked = max(calmer, min(s.blocked+float32(dt*jamRate), frozen))
	default:
		s.blocked = max(calmer, jammed)
	}
}

// tire counts some time toward a step back.
func (s *Sidestep) tire(row int, dt float32) {
	if s.blocked += float32(dt * impatience(row)); s.blocked > retreating {
		s.blocked += retreatFor
	}
}

// impatience returns the rate at which a frozen row tires of waiting, from 0.1 to
// 1.1. Rows differ, since a ring that retreats all at once closes again.
func impatience(row int) float32 {
	const goldenRatio = 2654435769 // of 2³²
	return float32(26+uint32(row)*goldenRatio>>24) / 256
}

// sidestep turns v to the right as far as a level of being blocked calls for.
func sidestep(v vec, blocked float32) vec {
	sine := float32(min(blocked, jammed) * turnSine)
	cosine := 1 - float32(sine*sine*0.5)
	return vec{float32(v.x*cosine) + float32(v.y*sine), float32(v.y*cosine) - float32(v.x*sine)}
}

// retreat turns v back and to one side, if a level of being blocked calls for it.
func retreat(v vec, blocked float32, side hand) vec {
	if back := min(blocked-retreating, 1); back > 0 {
		v = v.scale(1 - back - back).add(v.left().scale(back * float32(side)))
	}
	return v
}
