package spatial

import "math"

// A packet is queries that go down the tree together, as rays do in packet tracing.
// That pays if their answers are close to each other.
type packet struct {
	at, rotated [3][lanes]float64
	margin      [lanes]float64
	square      [lanes]sqDist
	tie         [lanes]int64 // the answer's row, then its node
}

func (g *Grid) setLane(p *packet, lane int, at Vec) {
	p.at[0][lane], p.at[1][lane], p.at[2][lane] = at.X, at.Y, at.Z
	p.square[lane], p.tie[lane] = infiniteDist, math.MaxInt64
	if g.oriented != nil {
		rotated := g.oriented.rotate(at)
		p.rotated[0][lane], p.rotated[1][lane], p.rotated[2][lane] = rotated.X, rotated.Y, rotated.Z
		p.margin[lane] = g.oriented.margin(at)
	}
}

func (p *packet) node(lane int) int32 { return int32(p.tie[lane]) }

// A descentStack is the vector kernel's scratch memory.
type descentStack [64][12]float64

// descendGo answers each of a packet's queries exactly.
func descendGo(p *packet, g *Grid) {
	for lane := range lanes {
		q := query{
			at: Vec{p.at[0][lane], p.at[1][lane], p.at[2][lane]}, square: beyondAnyDist, node: None,
			rotated: Vec{p.rotated[0][lane], p.rotated[1][lane], p.rotated[2][lane]}, margin: p.margin[lane],
		}
		g.descend(&q, 0, nil)
		p.square[lane], p.tie[lane] = q.square, int64(g.rows[q.node])<<32|int64(q.node)
	}
}
