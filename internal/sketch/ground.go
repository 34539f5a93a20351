package sketch

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng"
)

// Ground is the waypoints and edges of all graphs, one graph after another.
type Ground struct {
	Points []Point
	// Colors holds each point's island colour, shaded by height on hilly ground.
	Colors []Color
	Edges  [][2]uint32
	OneWay []bool // by edge
	// Firsts holds each graph's first point, and then the number of points.
	Firsts []int
	// Islands holds the islands' sizes, the largest first.
	Islands []int
	Box     Box
	// Spacing is the mean length of an edge, or 0 without any.
	Spacing float64
	// Faces are those of the floors. FacesOnly means that they say all that the waypoints would.
	Faces     []Face
	FacesOnly bool

	graphs []throng.BuiltGraph
	doors  *Doors // as last asked for
}

// NewGround reads the engine's graphs.
func NewGround(e *throng.Engine, space Space) *Ground {
	g := &Ground{Box: EmptyBox(), graphs: e.Graphs()}
	var islandOf []int
	for _, graph := range g.graphs {
		firstPoint, firstIsland := len(g.Points), len(g.Islands)
		g.Firsts = append(g.Firsts, firstPoint)
		islands, count := graph.Islands()
		g.Islands = append(g.Islands, make([]int, count)...)
		for row, island := range islands {
			_, at := graph.Waypoint(row)
			g.Points = append(g.Points, space.Point(at))
			g.Box.Add(space.Point(at))
			islandOf = append(islandOf, firstIsland+island)
			g.Islands[firstIsland+island]++
		}
		for link := range graph.Links() {
			from, to := firstPoint+link.From, firstPoint+link.To
			g.Edges = append(g.Edges, [2]uint32{uint32(from), uint32(to)})
			g.OneWay = append(g.OneWay, link.OneWay)
			g.Spacing += g.Points[from].sub(g.Points[to]).Len()
		}
	}
	g.Firsts = append(g.Firsts, len(g.Points))
	g.Spacing /= float64(max(len(g.Edges), 1))
	g.colorIslands(islandOf)
	g.ShadeByHeight(g.Colors)
	g.addFloors(space)
	return g
}

// Shows reports whether g is still a sketch of the engine's graphs. A nil g shows nothing.
func (g *Ground) Shows(e *throng.Engine) bool { return g != nil && slices.Equal(g.graphs, e.Graphs()) }

// Tags returns each point's tag, from the graphs that the engine was given. It returns
// nil if they are all 0.
func (g *Ground) Tags(given []throng.Graph) (tags []uint8) {
	for i, graph := range given {
		for row, tag := range graph.Channels["tag"] {
			if tag == 0 {
				continue
			}
			if tags == nil {
				tags = make([]uint8, len(g.Points))
			}
			tags[g.Firsts[i]+row] = uint8(tag)
		}
	}
	return tags
}

func (g *Ground) colorIslands(islandOf []int) {
	bySize := make([]int, len(g.Islands))
	for island := range bySize {
		bySize[island] = island
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(g.Islands[b], g.Islands[a]) })
	colors, sizes := make([]Color, len(bySize)), make([]int, len(bySize))
	for rank, island := range bySize {
		colors[island], sizes[rank] = IslandColor(rank), g.Islands[island]
	}
	g.Islands, g.Colors = sizes, make([]Color, len(islandOf))
	for i, island := range islandOf {
		g.Colors[i] = colors[island]
	}
}

// ShadeByHeight changes the points' colours so that a plan shows relief.
// A few outliers do not set the range.
func (g *Ground) ShadeByHeight(colors []Color) {
	if len(g.Points) == 0 {
		return
	}
	var heights []float32
	for i := 0; i < len(g.Points); i += 1 + len(g.Points)/4096 {
		heights = append(heights, g.Points[i][2])
	}
	slices.Sort(heights)
	low, high := heights[len(heights)/50], heights[len(heights)-1-len(heights)/50]
	if float64(high-low) <= 2*g.Spacing {
		return
	}
	for i, p := range g.Points {
		level := min(max((p[2]-low)/(high-low), 0), 1)
		colors[i] = Background.Mix(colors[i], min(0.75+level, 1)).Mix(TargetColor, max(level-0.45, 0)*0.6)
	}
}
