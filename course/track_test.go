package course_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/spatial"
)

// fork has a short side, a-b-c-d-f, and a long one, a-e-f; then g.
func fork() *course.Course {
	return join(spheres(xy(0, 0), xy(10, 0), xy(20, 0), xy(30, 0), xy(20, 20), xy(40, 0), xy(50, 0)), "ab bc cd df ae ef fg")
}

func after(track *course.Track, passed string) (p course.Progress) {
	for i, name := range passed {
		track.Pass(&p, int(name-'a'), float64(i))
	}
	return p
}

func TestLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		edit                 func(c *course.Course)
		starts, line, strays string
	}{
		"fork":           {func(*course.Course) {}, "[0]", "[0 1 2 3 5 6]", "[]"},
		"reversed":       {func(c *course.Course) { c.Reverse = true }, "[6]", "[6 5 3 2 1 0]", "[]"},
		"closed":         {func(c *course.Course) { c.Closed = true }, "[0]", "[0 1 2 3 5 6 0]", "[]"},
		"closed back":    {func(c *course.Course) { c.Closed, c.Reverse = true, true }, "[0]", "[0 6 5 3 2 1 0]", "[]"},
		"start and end":  {func(c *course.Course) { c.Start, c.End = new(int64(2)), new(int64(5)) }, "[2]", "[2 3 5]", "[0 1 4 6]"},
		"end, reversed":  {func(c *course.Course) { c.End, c.Reverse = new(int64(5)), true }, "[5]", "[5 3 2 1 0]", "[6]"},
		"two ends, back": {func(c *course.Course) { c.Segments, c.Reverse = c.Segments[:5], true }, "[4 5]", "[4 0]", "[6]"},
		"end at start":   {func(c *course.Course) { join(c, "ga").End = new(int64(0)) }, "[0]", "[0 1 2 3 5 6 0]", "[]"},
	} {
		c := fork()
		test.edit(c)
		track := compile(t, c)
		want(t, name+": starts", fmt.Sprint(track.Next(-1)), test.starts)
		want(t, name+": line", fmt.Sprint(track.Line()), test.line)
		want(t, name+": unreachable", fmt.Sprint(track.Unreachable()), test.strays)
	}
}

func TestEitherBranchFinishes(t *testing.T) {
	track := compile(t, fork())
	_, events := drive(track, 7, xy(0, 0), xy(50, 0))
	want(t, "short side", names(events), "abcdfg")
	_, events = drive(track, 7, xy(0, 0), xy(20, 20), xy(20, 0), xy(50, 0))
	want(t, "long side", names(events), "aefg")
}

func TestStandingsAreFairAcrossBranches(t *testing.T) {
	c := fork()
	c.Closed, c.Laps = true, 2
	track := compile(t, c)
	ranked := []course.Standing{
		track.Standing(after(track, "aefgaefga"), xy(0, 0)),
		track.Standing(after(track, "abcdfgaefga"), xy(0, 0)),
		track.Standing(after(track, "aefga"), xy(-90, 0)),
		track.Standing(after(track, "aefg"), xy(5, 0)),
		track.Standing(after(track, "aef"), xy(-500, 0)),
		track.Standing(after(track, "ae"), xy(39, 1)),
		track.Standing(after(track, "abcd"), xy(31, 0)),
		track.Standing(after(track, "a"), xy(5, 0)),
		track.Standing(after(track, ""), xy(-2, 0)),
		track.Standing(after(track, ""), xy(-3, 0)),
	}
	for i, s := range ranked[1:] {
		if ranked[i].Compare(s) >= 0 || s.Compare(ranked[i]) <= 0 {
			t.Errorf("%+v should lead %+v", ranked[i], s)
		}
	}
	want(t, "at the fork", ranked[7], course.Standing{Lap: 1, Passed: 1, Next: 1, Distance: 5, Beyond: 90})
	want(t, "last stretch", ranked[3], course.Standing{Lap: 1, Passed: 3, Next: 0, Distance: 5})
}

func TestRecovery(t *testing.T) {
	c := spheres(xy(0, 0), xy(10, 0), xy(10, 10))
	c.StartPositions = []course.StartPosition{{Name: "on", Pose: course.Pose{Position: xy(1, 1)}}, {Name: "back", Pose: course.Pose{Position: xy(2, 2)}}}
	c.Checkpoints[1].Recovery, c.Checkpoints[1].ReverseRecovery = "on", "back"
	for _, test := range []struct {
		reverse    bool
		passed     string
		at, facing spatial.Vec
	}{{false, "a", xy(0, 0), xy(1, 0)}, {false, "ab", xy(1, 1), xy(0, 1)}, {true, "c", xy(10, 10), xy(0, -1)}, {true, "cb", xy(2, 2), xy(0, 1)}} {
		c.Reverse = test.reverse
		track := compile(t, c)
		pose, _ := track.Recovery(after(track, test.passed))
		want(t, test.passed, pose.Position, test.at)
		nearVec(t, test.passed, pose.Rotation.Rotate(xy(0, 1)), test.facing)
	}
	_, ok := compile(t, c).Recovery(course.Begin(0))
	want(t, "before the start", ok, false)
}

func TestACheckpointFollowsItsWaypoint(t *testing.T) {
	c := spheres(xy(0, 0), xy(99, 0))
	c.Checkpoints[1].Waypoint = &course.Anchor{Graph: "roads", ID: 4, RadiusScale: 1.5}
	p := after(compile(t, c), "a")
	for _, test := range []struct {
		x, entry         float64
		hasRadius, found bool
	}{{10, 7, true, true}, {20, 17, true, true}, {20, 19, false, true}, {20, 98, true, false}} {
		track, err := c.Compile(func(graph string, id int64) (spatial.Vec, float64, bool, bool) {
			return xy(test.x, 0), 2, test.hasRadius, test.found && graph == "roads" && id == 4
		}, upZ)
		must(t, err)
		_, at, _ := track.Probe(p, xy(0, 0), xy(100, 0))
		near(t, "entry", 100*at, test.entry)
	}
}

func TestBadCourses(t *testing.T) {
	for words, edit := range map[string]func(c *course.Course){
		"no checkpoints":                 func(c *course.Course) { c.Checkpoints = nil },
		"missing checkpoint, 25":         func(c *course.Course) { join(c, "az") },
		"starts at a missing":            func(c *course.Course) { c.Start = new(int64(9)) },
		"ends at a missing":              func(c *course.Course) { c.End = new(int64(9)) },
		`"c": the id 1 is repeated`:      func(c *course.Course) { c.Checkpoints[2].ID = 1 },
		`"b": the normal is zero`:        func(c *course.Course) { c.Checkpoints[1].Normal = &spatial.Vec{} },
		`"b": the radius -1 is negative`: func(c *course.Course) { c.Checkpoints[1].Radius = -1 },
		"radius NaN":                     func(c *course.Course) { c.Checkpoints[1].Radius = math.NaN() },
		"position {NaN":                  func(c *course.Course) { c.Checkpoints[1].Position.X = math.NaN() },
		"padding":                        func(c *course.Course) { c.Checkpoints[1].PadLeft = math.Inf(1) },
		`"pit" does not exist`:           func(c *course.Course) { c.Checkpoints[1].Recovery = "pit" },
		"waypoint 3 does not exist":      func(c *course.Course) { c.Checkpoints[1].Waypoint = &course.Anchor{ID: 3, Required: true} },
		"is not JSON":                    func(c *course.Course) { c.Checkpoints[1].Fields = course.Fields{"x": []byte("{")} },
		"-1 laps":                        func(c *course.Course) { c.Laps = -1 },
		"to a finish":                    func(c *course.Course) { join(c, "gf") },
		"too many checkpoints overlap":   func(c *course.Course) { *c = *spheres(make([]spatial.Vec, 65)...); c.Closed = true },
	} {
		c := fork()
		edit(c)
		_, err := c.Compile(nil, upZ)
		wantError(t, err, words)
	}
}

func TestCloneSharesNothing(t *testing.T) {
	c := fork()
	c.Checkpoints[0].Normal, c.Checkpoints[0].Fields = new(upY), course.Fields{"n": []byte("1")}
	twin := c.Clone()
	twin.Checkpoints[0].Normal.X, twin.Checkpoints[0].Fields["n"][0], twin.Segments[0].To = 1, '2', 5
	want(t, "normal", *c.Checkpoints[0].Normal, upY)
	want(t, "field", string(c.Checkpoints[0].Fields["n"]), "1")
	want(t, "segments equal", slices.Equal(c.Segments, twin.Segments), false)
}
