package spatial

import "math"

// A packet is queries that go down the tree together. That pays if their
// answers are close to each other.
type packet struct {
	at, turned [3][lanes]float64
	margin     [lanes]float64
	square     [lanes]square
	tie        [lanes]int64 // the answer's row, then its node
}

func (g *Grid) setLane(p *packet, lane int, at Vec) {
	p.at[0][lane], p.at[1][lane], p.at[2][lane] = at.X, at.Y, at.Z
	p.square[lane], p.tie[lane] = endless, math.MaxInt64
	if g.tilt != nil {
		turned := g.tilt.turn(at)
		p.turned[0][lane], p.turned[1][lane], p.turned[2][lane] = turned.X, turned.Y, turned.Z
		p.margin[lane] = g.tilt.margin(at)
	}
}

func (p *packet) node(lane int) int32 { return int32(p.tie[lane]) }

// A descentStack is the vector kernel's scratch memory.
type descentStack [64][12]float64

// descendGo answers each of a packet's queries exactly.
func descendGo(p *packet, g *Grid) {
	for lane := range lanes {
		q := query{
			at: Vec{p.at[0][lane], p.at[1][lane], p.at[2][lane]}, square: never, node: None,
			turned: Vec{p.turned[0][lane], p.turned[1][lane], p.turned[2][lane]}, margin: p.margin[lane],
		}
		g.descend(&q, 0, nil)
		p.square[lane], p.tie[lane] = q.square, int64(g.rows[q.node])<<32|int64(q.node)
	}
}
