package crowd

// A Sidestep is a particle's memory of being blocked. While it is, the particle
// aims about 0.3 radians to its right, which breaks any symmetry; and if it stays
// jammed, it backs off for those ahead of it. The zero value is not blocked.
type Sidestep struct {
	turn   float32 // 0 to 1, of the whole angle
	jammed float32 // seconds
}

const (
	halfTurnTangent = 0.15114 // tan(0.3 / 2)
	blockedPace     = 0.6     // of the preferred speed, below which it is blocked
	turnInTime      = 0.2     // seconds
	turnOutTime     = 1
	jammedPace      = 0.1
	patience        = 1 // seconds jammed before it backs off, and to do so fully
)

func (s Sidestep) steer(b *body) {
	// The half-angle form of a rotation needs no sine, whose bits vary by machine.
	t := float32(s.turn * halfTurnTangent)
	square := float32(t * t)
	b.preferred = b.preferred.scale((1 - square) / (1 + square)).sub(b.preferred.left().scale(2 * t / (1 + square)))
	b.stuck = greater(s.jammed/patience-1, 0)
}

// update follows a row's new velocity. A settling particle does not sidestep,
// which would set the whole group turning.
func (s *Sidestep) update(p *Particles, row int, settling bool, dt float32) {
	preferred := p.preferred(row)
	length := preferred.length()
	made, wanted := preferred.dot(vec{p.VX[row], p.VY[row]}), length*lesser(length, p.MaxSpeed[row])
	if settling || at(p.Locked, row, false) {
		made, wanted = 0, 0
	}
	if made < wanted*blockedPace {
		s.turn = lesser(s.turn+dt/turnInTime, 1)
	} else {
		s.turn = greater(s.turn-dt/turnOutTime, 0)
	}
	if made < wanted*jammedPace {
		s.jammed = lesser(s.jammed+dt, 2*patience)
	} else {
		s.jammed = greater(s.jammed-dt, 0)
	}
}
