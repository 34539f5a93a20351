package cost_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/spatial"
)

var up = spatial.Vec{Z: 1}

type channels = map[string][]float64

// chain joins each point to the next. Arc 2i goes forwards along edge i, and arc
// 2i+1 backwards.
func chain(points ...spatial.Vec) *spatial.Graph {
	g := &spatial.Graph{Points: points, First: []int32{0}}
	for i := range int32(len(points) - 1) {
		length := float32(points[i].Dist(points[i+1]))
		g.First = append(g.First, 2*i+1)
		g.Head, g.Twin = append(g.Head, i+1, i), append(g.Twin, 2*i+1, 2*i)
		g.Length, g.Edge = append(g.Length, length, length), append(g.Edge, i, i)
	}
	g.First = append(g.First, int32(len(g.Head)))
	return g
}

// A setup is three waypoints, 10 apart on a line, with everything at its default.
type setup struct {
	graph    *spatial.Graph
	part     cost.Part
	settings cost.Settings
	kind     cost.Kind
}

func newSetup() *setup {
	return &setup{
		graph:    chain(spatial.Vec{}, spatial.Vec{X: 10}, spatial.Vec{X: 20}),
		part:     cost.Part{Hi: 3, IDs: []int64{70, 71, 72}, Channels: channels{}, EdgeChannels: channels{}},
		settings: cost.DefaultSettings(),
		kind:     cost.DefaultKind(),
	}
}

func (s *setup) model() (*cost.Model, error) {
	return cost.NewModel(s.graph, []cost.Part{s.part}, s.settings, up)
}

func (s *setup) bake() (*cost.Baked, error) {
	m, err := s.model()
	if err != nil {
		return nil, err
	}
	return m.Bake(s.kind)
}

func (s *setup) modify(source cost.Source, channel string) *cost.Modifier {
	m := cost.DefaultModifier()
	m.Source, m.Channel = source, channel
	s.settings.Modifiers = append(s.settings.Modifiers, m)
	return &s.settings.Modifiers[len(s.settings.Modifiers)-1]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// table returns a tag table that begins with these values and goes on with ones.
func table(values ...float64) []float64 {
	return append(values, slices.Repeat([]float64{1}, cost.Tags-len(values))...)
}

// tolls charges for waypoints and edges by id. NaN forbids.
type tolls struct {
	waypoints map[int64]float64
	edges     map[[2]int64]float64
}

func (t tolls) Waypoint(_ int, id int64) (float64, bool) {
	return t.waypoints[id], !math.IsNaN(t.waypoints[id])
}

func (t tolls) Edge(_ int, from, to int64) (float64, bool) {
	toll := t.edges[[2]int64{from, to}]
	return toll, !math.IsNaN(toll)
}

func TestWeights(t *testing.T) {
	bar := float32(math.Inf(1))
	for name, c := range map[string]struct {
		change func(*setup)
		want   []float32
	}{
		"plain":   {func(*setup) {}, []float32{10, 10, 10, 10}},
		"one way": {func(s *setup) { s.graph.WrongWay = []bool{false, true, false, false} }, []float32{10, bar, 10, 10}},
		"cost channel, and a radius edge": {func(s *setup) {
			s.part.CostChannel, s.part.EdgeChannels["length"] = "length", []float64{3}
			s.graph.Edge[2], s.graph.Edge[3] = spatial.None, spatial.None
		}, []float32{3, 3, 10, 10}},
		"tags": {func(s *setup) {
			s.part.Channels["tag"] = []float64{0, 1, 2}
			s.kind.TagCostMultipliers, s.kind.TagEntryCosts = table(0, 0, 3), table(0, 2000, 500)
		}, []float32{2, 0, 15.5, 17}},
		"no tags means tag 0": {func(s *setup) { s.kind.TagCostMultipliers = table(2) }, []float32{20, 20, 20, 20}},
		"barred tag": {func(s *setup) {
			s.part.Channels["tag"], s.kind.TraversableTags = []float64{0, 0, 31}, math.MaxInt32
		}, []float32{10, 10, bar, bar}},
		"penalty": {func(s *setup) {
			s.part.Channels["p"], s.settings.PenaltyChannel = []float64{-5, 2, 1e300}, "p"
		}, []float32{12, 10, math.MaxFloat32, 12}},
		"modifiers": {func(s *setup) {
			s.part.Channels = channels{"a": {0, 1, 2}, "w": {99, -30, 40}, "flat": {7, 7, 7}}
			s.part.EdgeChannels["toll"], s.settings.ReferenceWeight = []float64{3, 9}, 50
			s.modify(cost.Vertex, "a").LocalWeight = "w"
			s.modify(cost.Edge, "toll").Weight = 20
			s.modify(cost.Vertex, "flat")
			s.modify(cost.Vertex, "absent").Enabled = false
		}, []float32{13, 10, 22, 17}},
		"the widest range": {func(s *setup) {
			s.part.Channels["a"] = []float64{-math.MaxFloat64, 0, math.MaxFloat64}
			s.modify(cost.Vertex, "a")
		}, []float32{15, 10, 20, 15}},
		"provider": {func(s *setup) {
			s.kind.Provider = tolls{map[int64]float64{71: 1}, map[[2]int64]float64{{70, 71}: 4, {71, 72}: math.NaN()}}
		}, []float32{15, 10, bar, 11}},
		"provider forbids a waypoint": {func(s *setup) {
			s.kind.Provider = tolls{waypoints: map[int64]float64{70: math.NaN()}}
		}, []float32{bar, bar, 10, 10}},
		"provider cannot widen": {func(s *setup) {
			s.kind.Provider, s.kind.TraversableTags = tolls{}, 2
		}, []float32{bar, bar, bar, bar}},
	} {
		s := newSetup()
		c.change(s)
		if got := must(s.bake()).Weights; !slices.Equal(got, c.want) {
			t.Errorf("%s: weights %v, want %v", name, got, c.want)
		}
	}
}

func TestPlainSceneBakesOnlyACopy(t *testing.T) {
	s := newSetup()
	s.settings.Turn = &cost.Turn{Ramp: cost.DefaultTurn().Ramp}
	b := must(s.bake())
	if b.Usable != nil || b.Speeds != nil || b.Turns != nil || &b.Weights[0] == &s.graph.Length[0] {
		t.Errorf("baked %+v", b)
	}
}

func TestTagsGiveSpeedsAndDistances(t *testing.T) {
	s := newSetup()
	s.part.Channels["tag"], s.kind.TraversableTags = []float64{0, 1, 2}, 3
	s.kind.TagSpeeds, s.kind.TagCostMultipliers, s.kind.TagEntryCosts = table(1, .5), table(1, 2), table(9, 9)
	b := must(s.bake())
	if !slices.Equal(b.Speeds, []float32{1, .5, 1}) || !slices.Equal(b.Usable, []bool{true, true, false}) || b.Distance(0) != 15 {
		t.Errorf("speeds %v, usable %v, distance %v", b.Speeds, b.Usable, b.Distance(0))
	}
}

func TestScores(t *testing.T) {
	for name, want := range map[string][]float64{
		"linear": {25, 62.5, 100}, "expo": {1, 15, 100}, "inverse_expo": {25, 3, 0}, "yoyo": {50, 75, 0},
	} {
		s := newSetup()
		s.graph, s.part = chain(spatial.Vec{}, spatial.Vec{Y: 2}, spatial.Vec{Y: 5}, spatial.Vec{Y: 8}), cost.Part{Hi: 4}
		s.modify(cost.Vertex, "y").Curve = must(cost.CurvePreset(name))
		scores := must(must(s.model()).Scores(0))
		for edge := range want {
			if math.Abs(scores[2*edge]-want[edge]) > 1e-9 {
				t.Errorf("%s: scores %v, want %v going forwards", name, scores, want)
			}
		}
	}
}

func TestSlope(t *testing.T) {
	s := newSetup()
	s.graph, s.part = chain(spatial.Vec{}, spatial.Vec{X: 1}, spatial.Vec{X: 2, Z: -1}, spatial.Vec{X: 2, Z: 5}), cost.Part{Hi: 4}
	s.modify(cost.Edge, "slope").Weight = 90
	if got := must(must(s.model()).Scores(0)); !slices.Equal(got, []float64{0, 0, 45, 45, 90, 90}) {
		t.Errorf("slopes %v", got)
	}
}

func TestTurnFollowsTheAngle(t *testing.T) {
	for angle := 0.0; angle <= 180; angle += 1.25 {
		sin, cos := math.Sincos(angle * math.Pi / 180)
		s := newSetup()
		s.graph = chain(spatial.Vec{X: -7}, spatial.Vec{}, spatial.Vec{X: 2 * cos, Y: 2 * sin})
		s.settings.Turn = &cost.Turn{Weight: 3, Ramp: cost.Curve{{0, 0}, {90, 1}, {180, 0}}}
		want := 3 * 2 * (1 - math.Abs(angle-90)/90)
		if got := must(s.bake()).Turns.Turn(0, 2); math.Abs(float64(got)-want) > 3e-7 {
			t.Errorf("%v degrees cost %v, want %v", angle, got, want)
		}
	}
}

func TestEdgeOfNoLengthMakesNoTurn(t *testing.T) {
	s := newSetup()
	s.graph = chain(spatial.Vec{}, spatial.Vec{}, spatial.Vec{X: 1})
	s.settings.Turn = &cost.Turn{Weight: 1, Ramp: cost.Curve{{0, 1}}}
	if turns := must(s.bake()).Turns; turns.Turn(0, 2) != 0 || turns.Turn(3, 1) != 0 || turns.Turn(3, 2) != 1 {
		t.Errorf("turns cost %v, %v and %v", turns.Turn(0, 2), turns.Turn(3, 1), turns.Turn(3, 2))
	}
}

func TestGraphsAreScaledAndMaskedApart(t *testing.T) {
	g := &spatial.Graph{
		Points: []spatial.Vec{{}, {X: 1}, {X: 100}, {X: 110}},
		First:  []int32{0, 1, 2, 3, 4}, Head: []int32{1, 0, 3, 2}, Twin: []int32{1, 0, 3, 2}, Length: []float32{1, 1, 10, 10},
	}
	s := newSetup()
	s.modify(cost.Vertex, "x")
	s.settings.PenaltyChannel = "reef"
	m := must(cost.NewModel(g, []cost.Part{{Hi: 2}, {Lo: 2, Hi: 4, Channels: channels{"reef": {3, 0}}}}, s.settings, up))
	if got := must(m.Bake(s.kind)).Weights; !slices.Equal(got, []float32{2, 1, 20, 13}) {
		t.Errorf("weights %v", got)
	}
	s.kind.Graphs = must(cost.GraphMaskFromName("sea", []string{"land", "sea"}))
	if got := must(m.Bake(s.kind)).Usable; !slices.Equal(got, []bool{false, false, true, true}) {
		t.Errorf("usable %v", got)
	}
}

func TestErrorsNameTheValueAndWhatIsAllowed(t *testing.T) {
	ramp := func(points ...[2]float64) func(*setup) {
		return func(s *setup) { s.settings.Turn = &cost.Turn{Weight: 1, Ramp: points} }
	}
	for want, change := range map[string]func(*setup){
		"71|tag 33|0 to 31":      func(s *setup) { s.part.Channels["tag"] = []float64{0, 33, 0} },
		"tag 0.5|whole":          func(s *setup) { s.part.Channels["tag"] = []float64{0, .5, 0} },
		"tag|NaN|finite":         func(s *setup) { s.part.Channels["tag"] = []float64{0, math.NaN(), 0} },
		"2 values|3 waypoints":   func(s *setup) { s.part.Channels["tag"] = []float64{0, 0} },
		"3 values|exactly 32":    func(s *setup) { s.kind.TagEntryCosts = []float64{1, 2, 3} },
		"tag 1 is -2|0 or more":  func(s *setup) { s.kind.TagCostMultipliers = table(1, -2) },
		"speed of tag 0|above 0": func(s *setup) { s.kind.TagSpeeds = table(0) },
		"no graph":               func(s *setup) { s.kind = cost.Kind{} },
		"graph 3|there are 1":    func(s *setup) { s.kind.Graphs = must(cost.GraphMaskFromIndex(3)) },
		"ramp|200|0 to 180":      ramp([2]float64{200, 0}),
		"ramp|1.5|0 to 1":        ramp([2]float64{0, 1.5}),
		"ramp|rising":            ramp([2]float64{90, 0}, [2]float64{0, 0}),
		"ramp|no points":         ramp(),
		"weight is 0|above 0":    func(s *setup) { s.settings.ReferenceWeight = 0 },
		"hazard|danger":          func(s *setup) { s.part.Channels["danger"], s.settings.PenaltyChannel = nil, "hazard" },
		"modifier 0|tol|slope":   func(s *setup) { s.modify(cost.Edge, "tol") },
		"fear|x, y, z":           func(s *setup) { s.modify(cost.Vertex, "x").LocalWeight = "fear" },
		"cost channel|time":      func(s *setup) { s.part.CostChannel = "time" },
		"-1|71 to 72|0 or more":  func(s *setup) { s.part.CostChannel, s.part.EdgeChannels["t"] = "t", []float64{1, -1} },
		"provider|72|-1":         func(s *setup) { s.kind.Provider = tolls{waypoints: map[int64]float64{72: -1}} },
		"cover all 3":            func(s *setup) { s.part = cost.Part{Hi: 2} },
	} {
		s := newSetup()
		change(s)
		_, err := s.bake()
		for word := range strings.SplitSeq(want, "|") {
			if err == nil || !strings.Contains(err.Error(), word) {
				t.Errorf("error %v lacks %q", err, word)
			}
		}
	}
}

func TestEqualAndClone(t *testing.T) {
	a, b := cost.DefaultKind(), cost.DefaultKind()
	b.Name, b.TagSpeeds = "other", table()
	clone := b.Clone()
	b.TagSpeeds[3] = 2
	if !a.Equal(clone) || a.Equal(b) {
		t.Error("kinds are not compared by how they travel")
	}
	if a.Provider = (tolls{}); a.Equal(a.Clone()) {
		t.Error("an uncomparable provider is equal")
	}
	if a.Provider = new(tolls); !a.Equal(a.Clone()) || a.Equal(clone) {
		t.Error("providers are not compared by identity")
	}

	s := newSetup()
	s.settings.Turn = new(cost.DefaultTurn())
	s.modify(cost.Vertex, "x")
	for _, change := range []func(cost.Settings){
		func(s cost.Settings) { s.Turn.Ramp[0][1] = 1 },
		func(s cost.Settings) { s.Modifiers[0].Curve[0][1] = 1 },
	} {
		clone := s.settings.Clone()
		same := clone.Equal(s.settings)
		if change(clone); !same || clone.Equal(s.settings) {
			t.Error("a clone of settings differs, or shares memory")
		}
	}
}
