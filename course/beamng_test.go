package course_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng-sim/throng/course"
)

type jsonObject = map[string]any

// A beamNGRace is a file as BeamNG's loader (gameplay/race/path.lua) sees it. One
// table leads from each oldId to the last thing that had it.
type beamNGRace struct {
	file     jsonObject
	listOf   map[float64]string
	byID     map[float64]jsonObject
	repeated int
}

func openInBeamNG(t *testing.T, text string) *beamNGRace {
	t.Helper()
	r := &beamNGRace{listOf: map[float64]string{}, byID: map[float64]jsonObject{}}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	must(t, decoder.Decode(&r.file))
	for _, list := range []string{"startPositions", "pathnodes", "segments", "pacenotes"} {
		for _, item := range r.items(list) {
			if id := idOf(item["oldId"]); id != -1 {
				if r.byID[id] != nil {
					r.repeated++
				}
				r.listOf[id], r.byID[id] = list, item
			}
		}
	}
	return r
}

func idOf(value any) float64 {
	number, _ := value.(json.Number)
	if id, err := number.Float64(); err == nil {
		return id
	}
	return -1
}

func (r *beamNGRace) items(list string) (items []jsonObject) {
	all, _ := r.file[list].([]any)
	for _, item := range all {
		object, _ := item.(jsonObject)
		items = append(items, object)
	}
	return items
}

// name returns the name of what a reference leads to, or "?" if that is not in the list.
func (r *beamNGRace) name(list string, reference any) string {
	if r.listOf[idOf(reference)] != list {
		return "?"
	}
	return fmt.Sprint(r.byID[idOf(reference)]["name"])
}

// segments lists the segments by the names of their ends, as join takes them.
func (r *beamNGRace) segments() string {
	var pairs []string
	for _, s := range r.items("segments") {
		pairs = append(pairs, r.name("pathnodes", s["from"])+r.name("pathnodes", s["to"]))
	}
	return strings.Join(pairs, " ")
}

func (r *beamNGRace) defaultStart() string {
	return r.name("startPositions", r.file["defaultStartPosition"])
}

const stage = `{"startNode": 2, "defaultStartPosition": 1, "reverseStartPosition": 9,
	"startPositions": [{"oldId": 1, "name": "grid", "pos": [0, 0, 0]}],
	"pathnodes": [
		{"oldId": 2, "name": "a", "mode": "navgraph", "navgraphName": "42", "pos": [5, 0, 0], "radius": 1, "recovery": 1},
		{"oldId": 3, "name": "b", "mode": "navgraph", "navgraphName": "road_7", "pos": [9, 0, 0], "radius": 1}],
	"segments": [{"oldId": 4, "from": -1, "to": 3}, {"oldId": 5, "name": "straight", "from": 2, "to": 3}, {"oldId": 6, "from": 3, "to": -1}],
	"pacenotes": [{"oldId": 7, "name": "crest", "segment": 5, "pacenoteWaypoints": [{"oldId": 8}]}]}`

func TestLooseSegmentsAreSkippedAndKept(t *testing.T) {
	c := read(t, stage)
	want(t, "segments", len(c.Segments), 1)
	want(t, "line", fmt.Sprint(compile(t, c).Line()), "[0 1]")
	sameJSON(t, write(t, c), stage)
}

func TestNewThingsGetIDsThatNothingHasOrNames(t *testing.T) {
	c := read(t, stage)
	id := c.Add(course.Checkpoint{Name: "c", Radius: 1})
	want(t, "id", id, 10)
	c.Segments = append(c.Segments, course.Segment{From: 3, To: id})
	c.StartPositions = append(c.StartPositions, course.StartPosition{Name: "pit"})
	r := openInBeamNG(t, write(t, c))
	want(t, "repeated", r.repeated, 0)
	want(t, "segments", r.segments(), "?b ab b? bc")
	want(t, "the pacenote's waypoint and the stale reference", r.listOf[8]+r.listOf[9], "")
}

func TestThingsGiveWayToACheckpointsID(t *testing.T) {
	for _, id := range []int64{1, 4, 5, 7} {
		c := read(t, stage)
		c.Add(course.Checkpoint{ID: id, Name: "c", Radius: 1})
		c.Segments = append(c.Segments, course.Segment{From: 3, To: id})
		r := openInBeamNG(t, write(t, c))
		want(t, "repeated", r.repeated, 0)
		want(t, "segments", r.segments(), "?b ab b? bc")
		want(t, "default start", r.defaultStart(), "grid")
		want(t, "recovery", r.name("startPositions", r.items("pathnodes")[0]["recovery"]), "grid")
		want(t, "the pacenote's segment", r.name("segments", r.items("pacenotes")[0]["segment"]), "straight")
	}
}

func TestAClosedCourseLeadsBackToItsStart(t *testing.T) {
	c := join(spheres(xy(0, 0), xy(9, 0), xy(9, 9), xy(0, 9)), "ab ac")
	c.Closed = true
	saved := write(t, c)
	want(t, "closed", openInBeamNG(t, saved).segments(), "ab ac ba ca")
	c = read(t, saved)
	want(t, "saved again", write(t, c), saved)
	c.Closed = false
	want(t, "opened again", openInBeamNG(t, write(t, c)).segments(), "ab ac")

	c = read(t, `{"pathnodes": [{"oldId": 1, "name": "a", "pos": [0, 0, 0], "radius": 1}, {"oldId": 2, "name": "b", "pos": [9, 0, 0], "radius": 1}]}`)
	c.Closed = true
	want(t, "a file without segments", openInBeamNG(t, write(t, c)).segments(), "ab ba")
	want(t, "a circuit without a classification", read(t, strings.Replace(stage, `"to": -1`, `"to": 2`, 1)).Closed, true)
}

func TestANewFileHasADefaultStartPosition(t *testing.T) {
	c := spheres(xy(10, 0), xy(20, 0))
	saved := write(t, c)
	want(t, "made up", openInBeamNG(t, saved).defaultStart(), "Start Position")
	// BeamNG drops unknown keys when it saves, and the position is then an ordinary one.
	start := read(t, strings.ReplaceAll(saved, "throngImplied", "dropped")).StartPositions[0]
	nearVec(t, "place", start.Position, xy(8.5, 0))
	nearVec(t, "facing", start.Rotation.Rotate(upY), xy(1, 0))

	for _, c := range []*course.Course{c, read(t, saved)} {
		c.StartPositions = []course.StartPosition{{Name: "far"}, {Name: "near", Pose: course.Pose{Position: xy(7, 0)}}}
		want(t, "nearest", openInBeamNG(t, write(t, c)).defaultStart(), "near")
		c.Checkpoints[0].Recovery = "far"
		want(t, "recovery", openInBeamNG(t, write(t, c)).defaultStart(), "far")
	}
}

func TestANavgraphNodeNamesItsWaypoint(t *testing.T) {
	c := read(t, strings.Replace(stage, `"name": "b"`, `"name": "17"`, 1))
	a, b := &c.Checkpoints[0], &c.Checkpoints[1]
	want(t, "anchor", *a.Waypoint, course.Anchor{ID: 42, RadiusScale: 1})
	want(t, "navgraphName comes before name", b.Waypoint, nil)
	a.Waypoint.ID, b.Radius = 43, 2
	c.Add(course.Checkpoint{Name: "c", Waypoint: &course.Anchor{ID: 44}})
	var got []string
	for _, node := range openInBeamNG(t, write(t, c)).items("pathnodes") {
		got = append(got, fmt.Sprint(node["mode"], " ", node["navgraphName"]))
	}
	want(t, "nodes", strings.Join(got, ", "), "navgraph 43, manual <nil>, navgraph 44")

	c = read(t, quarry(t))
	c.Checkpoints[2].Name = "bend"
	want(t, "a renamed node", read(t, write(t, c)).Checkpoints[2].Waypoint.ID, 42)
}

// The release saved this file, after adding a checkpoint that took a segment's id.
func TestACourseThatTheReleaseSavedOpensWholeAndIsMended(t *testing.T) {
	text, err := os.ReadFile("testdata/release.race.json")
	must(t, err)
	c := read(t, string(text))
	want(t, "settings", fmt.Sprintln(c.Name, c.Closed, c.Laps, c.Reverse, len(c.Segments)), "docks true 3 true 3\n")
	last := c.Checkpoints[3]
	want(t, "anchor", *last.Waypoint, course.Anchor{Graph: "roads", ID: 12, RadiusScale: 2, Required: true})
	want(t, "checkpoint", fmt.Sprintln(last.ID, last.Hidden, last.UseAsSplit, last.ReverseRecovery, last.PadLeft, *last.Normal, string(last.Fields["grip"])),
		"4 true true pit 0.5 {0 1 0} 0.8\n")
	want(t, "named by its waypoint", c.Checkpoints[1].Waypoint.ID, 7)
	nearVec(t, "start position", c.StartPositions[0].Rotation.Rotate(upY), xy(-0.96, 0.28))

	want(t, "as it was", openInBeamNG(t, string(text)).repeated, 1)
	r := openInBeamNG(t, write(t, c))
	want(t, "repeated", r.repeated, 0)
	want(t, "segments", r.segments(), "a7 7c cd da")
	want(t, "recovery", r.name("startPositions", r.items("pathnodes")[3]["reverseRecovery"]), "pit")
}

func TestBeamNGsOwnFilesAreSavedUnchanged(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("THRONG_COURSE_DATA"), "*.race.json"))
	if len(files) == 0 {
		t.Skip("set THRONG_COURSE_DATA to a folder of files that BeamNG saved")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		c := read(t, string(text))
		sameJSON(t, write(t, c), string(text))
		id := c.Add(course.Checkpoint{Radius: 1})
		want(t, "the new id's owner", openInBeamNG(t, string(text)).listOf[float64(id)], "")
	}
}
