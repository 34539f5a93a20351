package course_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/throng-sim/throng/course"
)

func quarry(t testing.TB) string {
	text, err := os.ReadFile("testdata/quarry.race.json")
	must(t, err)
	return string(text)
}

func read(t *testing.T, text string) *course.Course {
	t.Helper()
	c, err := course.Read(strings.NewReader(text))
	must(t, err)
	return c
}

func write(t *testing.T, c *course.Course) string {
	t.Helper()
	var text strings.Builder
	must(t, c.Write(&text))
	return text.String()
}

// sameJSON compares values, with numbers digit for digit.
func sameJSON(t *testing.T, got, wanted string) {
	t.Helper()
	var values [2]any
	for i, text := range []string{got, wanted} {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		must(t, decoder.Decode(&values[i]))
	}
	if !reflect.DeepEqual(values[0], values[1]) {
		t.Errorf("got\n%s\nwant\n%s", got, wanted)
	}
}

func TestRead(t *testing.T) {
	c := read(t, quarry(t))
	want(t, "settings", c.Closed && c.Laps == 3 && *c.Start == 11 && c.End == nil, true)
	pit, line, bend := c.Checkpoints[0], c.Checkpoints[1], c.Checkpoints[2]
	want(t, "no anchor, normal or recovery", pit.Waypoint == nil && pit.Normal == nil && pit.Recovery == "", true)
	want(t, "normal", *line.Normal, xy(1, 0))
	want(t, "padding", line.PadRight, 2)
	want(t, "recoveries", line.Recovery+" "+line.ReverseRecovery, "grid grid#2")
	want(t, "anchor", *bend.Waypoint, course.Anchor{ID: 42, RadiusScale: 2})
	want(t, "hidden", bend.Hidden, true)
	nearVec(t, "the grid faces the line", c.StartPositions[0].Rotation.Rotate(upY), xy(1, 0))
	var grip float64
	must(t, line.Fields.Get("grip", &grip))
	want(t, "field", grip, 0.8)
	wantError(t, line.Fields.Get("fog", &grip), "no field")
}

func TestSavingKeepsEverything(t *testing.T) {
	text := quarry(t)
	wide, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+text)))
	must(t, err)
	for _, variant := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), string(wide)} {
		c := read(t, variant)
		sameJSON(t, write(t, c), text)
		want(t, "loaded again", reflect.DeepEqual(read(t, write(t, c)), c), true)
	}
}

func TestSavingChangesOnlyWhatWasEdited(t *testing.T) {
	c := read(t, quarry(t)).Clone()
	c.Closed, c.Checkpoints[1].Radius = false, 6
	c.Checkpoints[1].ClearNormal()
	must(t, c.Checkpoints[1].Fields.Set("grip", 0.5))
	c.StartPositions = append(c.StartPositions, course.StartPosition{Name: "new"})
	edits := strings.NewReplacer(`"closed": true`, `"closed": false`, `"radius": 5, "normal": [2, 0, 0]`, `"radius": 6`, "0.80", "0.5",
		`"reverse"}`, `"reverse"}, {"oldId": 4, "name": "new", "pos": [0, 0, 0], "rot": [0, 0, 0, 1]}`)
	sameJSON(t, write(t, c), edits.Replace(quarry(t)))
}

func TestACourseMadeInGoSavesWhole(t *testing.T) {
	c := fork()
	c.Name, c.Closed, c.Laps, c.Reverse, c.Start, c.End = "made", true, 4, true, new(int64(0)), new(int64(6))
	c.StartPositions = []course.StartPosition{{Name: "pit", Pose: course.Pose{Position: xy(1, 2), Rotation: course.Quat{Z: 0.6, W: 0.8}}}}
	b := &c.Checkpoints[1]
	b.Hidden, b.UseAsSplit, b.ReverseRecovery, b.PadLeft = true, true, "pit", 0.1
	b.Waypoint = &course.Anchor{Graph: "roads", ID: 1 << 53, RadiusScale: 2, Required: true}
	must(t, b.SetNormal(vec(1, 2, 3)))
	must(t, b.Fields.Set("sponsors", []string{"R&D", "Öl"}))

	path := filepath.Join(t.TempDir(), "made.race.json")
	must(t, c.Save(path))
	loaded, err := course.Load(path)
	must(t, err)
	exported := func(c *course.Course) string {
		text, err := json.Marshal(c)
		must(t, err)
		return string(text)
	}
	sameJSON(t, exported(loaded), exported(c))

	before, _ := os.ReadFile(path)
	b.Radius = -1
	wantError(t, c.Save(path), "negative")
	now, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	want(t, "a failed save leaves no trace", bytes.Equal(before, now) && len(files) == 1, true)

	want(t, "the default chain is spelt out", len(read(t, write(t, spheres(xy(0, 0), xy(5, 0)))).Segments), 1)
}

func TestBadFiles(t *testing.T) {
	text := quarry(t)
	for words, edit := range map[string][2]string{
		"missing checkpoint, 99":           {`"to": 12`, `"to": 99`},
		"id 10 is repeated":                {`"oldId": 12`, `"oldId": 10`},
		`"line": the normal is zero`:       {`[2, 0, 0]`, `[0, 0, 0]`},
		"radius -5 is negative":            {`"radius": 5`, `"radius": -5`},
		"line 13: a number is NaN":         {`"radius": 5`, `"radius": nan`},
		`"radius" is 1e999`:                {`"radius": 5`, `"radius": 1e999`},
		`entry 2 of "pathnodes": "pos" is`: {`[30, 0, 0]`, `[30, null, 0]`},
		`"oldId" is missing`:               {`"oldId": 12,`, ``},
		"a whole number":                   {`"startNode": 11`, `"startNode": 1.5`},
		`in "classification": "closed"`:    {`"closed": true`, `"closed": "yes"`},
		"line 5: invalid character":        {`3.0,`, `3.0`},
		"limit of 100 levels":              {`"prefabs": []`, `"prefabs": ` + strings.Repeat("[", 100) + strings.Repeat("]", 100)},
		"limit of 4000000 values":          {`"prefabs": [`, `"prefabs": [0` + strings.Repeat(",[0"+strings.Repeat(",0", 999)+"]", 4000)},
		"limit of 100000 entries":          {`"segments": [`, `"segments": [` + strings.Repeat("0,", 100_000)},
		"not a course":                     {`{`, `[`},
	} {
		_, err := course.Read(strings.NewReader(strings.Replace(text, edit[0], edit[1], 1)))
		wantError(t, err, words)
	}
	for end := 1; end < len(strings.TrimSpace(text)); end++ {
		_, err := course.Read(strings.NewReader(text[:end]))
		wantError(t, err, "cut off")
	}
	path := filepath.Join(t.TempDir(), "huge.race.json")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Truncate(path, 64<<20+1))
	_, err := course.Load(path)
	wantError(t, err, "huge.race.json: the course file is over the limit of 64 MiB")
}

// FuzzRead checks that whatever loads can be saved unchanged, and raced.
func FuzzRead(f *testing.F) {
	f.Add(quarry(f))
	f.Add(stage)
	f.Add(`{"pathnodes":[{"oldId":0,"pos":[0,0,0],"radius":1},{"oldId":1,"pos":[1,0,0],"radius":2}],"endNode":1,"throngReverse":true,"segments":[{"from":0,"to":0},{"from":0,"to":1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := course.Read(strings.NewReader(text))
		if err != nil {
			return
		}
		saved := write(t, c)
		want(t, "saved twice", write(t, read(t, saved)), saved)
		loaded := openInBeamNG(t, saved)
		want(t, "repeated ids", loaded.repeated, 0)
		// Saving changes a file only to mend it for BeamNG.
		if json.Valid([]byte(text)) && openInBeamNG(t, text).repeated == 0 && !strings.Contains(saved+text, "throngImplied") && !strings.Contains(text, "throngWaypoint") {
			sameJSON(t, saved, text)
		}
		if track, err := c.Compile(nil, upZ); err == nil {
			p, _ := drive(track, 10, xy(-40, 0), xy(40, 0), xy(30, 30), xy(0, 0))
			track.Standing(p, upZ)
		}
	})
}
