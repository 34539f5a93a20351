package spatial

import (
	"cmp"
	"math"
	"slices"
	"testing"
)

// A plainPair is a pair as the rule's plain statement sees it.
type plainPair struct {
	link
	square float64
	far    int // 1 if neither end is among the other's k nearest
}

// allPairs lists every pair up to a length, shortest first.
func allPairs(points []Vec, length float64) (pairs []plainPair) {
	for b := range int32(len(points)) {
		for a := range b {
			if d := points[a].Sub(points[b]); math.Abs(d.X) <= length && d.Len() <= length {
				pairs = append(pairs, plainPair{link: link{a, b}, square: d.Dot(d)})
			}
		}
	}
	slices.SortFunc(pairs, func(p, q plainPair) int {
		if p.square != q.square {
			return cmp.Compare(p.square, q.square)
		}
		return cmp.Or(int((p.b-p.a)-(q.b-q.a)), int(p.a-q.a))
	})
	return pairs
}

// followRule takes the two passes one pair at a time.
func followRule(n int, sorted []plainPair, links Links) (edges []link, radius float64) {
	k, radius := cmp.Or(links.MaxNeighbours, n), links.Radius
	var pairs, waiting []plainPair // among equal lengths, far pairs wait for the near
	met, degree, island := make([]int, n), make([]int, n), make([]int, n)
	for _, p := range sorted {
		if len(waiting) > 0 && waiting[0].square < p.square {
			pairs, waiting = append(pairs, waiting...), waiting[:0]
		}
		if p.far = oneIf(met[p.a] >= k && met[p.b] >= k); p.far == 1 {
			waiting = append(waiting, p)
		} else {
			pairs = append(pairs, p)
		}
		met[p.a]++
		met[p.b]++
	}
	pairs = append(pairs, waiting...)
	members := make([][]int, n)
	for i := range island {
		island[i], members[i] = i, []int{i}
	}
	taken := make([]bool, len(pairs))
	take := func(i int) bool {
		p := pairs[i]
		if taken[i] || degree[p.a] == k || degree[p.b] == k {
			return false
		}
		degree[p.a]++
		degree[p.b]++
		taken[i], edges = true, append(edges, p.link)
		return true
	}
	for i, p := range pairs {
		from, to, length := island[p.a], island[p.b], math.Sqrt(p.square)
		if from != to && (links.Auto || length <= radius) && take(i) {
			radius = max(radius, length)
			if len(members[from]) > len(members[to]) {
				from, to = to, from
			}
			for _, node := range members[from] {
				island[node] = to
			}
			members[to] = append(members[to], members[from]...)
		}
	}
	for i, p := range pairs {
		if p.far == 0 && math.Sqrt(p.square) <= radius {
			take(i)
		}
	}
	return sortLinks(edges), radius
}

func sortLinks(links []link) []link {
	slices.SortFunc(links, func(l, m link) int { return cmp.Or(int(l.a-m.a), int(l.b-m.b)) })
	return links
}

// edgesOf lists a graph's edges, and checks that its arcs agree with each other.
func edgesOf(t *testing.T, g *Graph) (edges []link) {
	t.Helper()
	for u := range int32(len(g.Points)) {
		for arc := g.First[u]; arc < g.First[u+1]; arc++ {
			v := g.Head[arc]
			if v == u || g.Tail(arc) != u || g.Twin[g.Twin[arc]] != arc || g.Length[arc] != float32(g.Points[u].Dist(g.Points[v])) {
				t.Fatalf("arc %d from %d to %d is inconsistent", arc, u, v)
			}
			if u < v {
				edges = append(edges, link{u, v})
			}
		}
	}
	return sortLinks(edges)
}

func checkRule(t *testing.T, g *Grid, pairs []plainPair, links Links) {
	t.Helper()
	graph, radius := mustConnect(t, g, links)
	want, wantRadius := followRule(len(g.points), pairs, links)
	if got := edgesOf(t, graph); radius != wantRadius || !slices.Equal(got, want) {
		t.Errorf("%d points, %+v: got %d edges at radius %v, want %d at %v", len(g.points), links, len(got), radius, len(want), wantRadius)
	}
}

func TestConnectFollowsTheRule(t *testing.T) {
	pool := newPool(t, 3)
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			for _, n := range []int{1, 2, 5, 120} {
				g := mustGrid(t, s.draw(n, 1), Options{Pool: pool})
				pairs := allPairs(g.points, math.Inf(1))
				for _, k := range []int{0, 1, 2, 3, 6, 9, 35} {
					checkRule(t, g, pairs, Links{Auto: true, MaxNeighbours: k})
					for _, radius := range []float64{0, 1.6, 1000} {
						checkRule(t, g, pairs, Links{ByRadius: true, Radius: radius, MaxNeighbours: k})
					}
				}
			}
		})
	}
}

func TestConnectFollowsTheRuleAcrossTiles(t *testing.T) {
	pool := newPool(t, 3)
	for _, s := range shapes {
		if s.name == "copies" || s.name == "blobs" {
			continue // too many pairs to list
		}
		t.Run(s.name, func(t *testing.T) {
			g := mustGrid(t, s.draw(2100, 1), Options{Pool: pool})
			pairs := allPairs(g.points, 2.5)
			for _, k := range []int{0, 1, 2, 3, 6} {
				checkRule(t, g, pairs, Links{ByRadius: true, Radius: 2.5, MaxNeighbours: k})
			}
		})
	}
}
