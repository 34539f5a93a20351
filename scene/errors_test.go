package scene

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/throng-sim/throng/internal/document"
)

const gate = "[[course.checkpoint]]\nposition = [0, 0]\n"

// faults pairs a scene with the parts of its message, separated by "|".
var faults = [][2]string{
	{"", "no waypoints|[[graph]]"},
	{"[graph]\npoints = []", "line 1|no waypoints"},
	{"version = 2\nnovelty = 1", "line 1|version is 2"},
	{line + "conect_radius = 1", `line 3|"conect_radius"|"connect_radius"`},
	{line + "fps = 60", "line 3|top of the file"},
	{line + "[targets]", `line 3|"targets"|"target"`},
	{line + "connect_radius = -1", "line 3|connect_radius is -1|0 or more"},
	{line + "max_neighbours = 65", "line 3|65|0 to 64"},
	{line + "name = 'a'\nname = 'b'", "line 4|already given on line 3"},
	{line + "edges = [[0, 1],\n[1, 3]]", "line 4|id 3"},
	{line + "edges = 'links.csv'", "links.csv, line 3|id 9"},
	{line + "file = 'bad.csv'", "both file and points"},
	{line + "channels.tag = [0, 1]", "line 3|2 values for 3"},
	{line + "channels.tag = [0, 33, 0]", "line 3|tag 33|0 to 31"},
	{line + "[[graph.change]]\nframe = 900\nchannels.tag = [0, 0.5, 0]", "line 5|tag 0.5"},
	{"graph.file = 'tagged.csv'", "tagged.csv, line 3|tag -1"},
	{"graph.file = 'far.csv'", "far.csv, line 2|1e15"},
	{line + "cost_channel = 'toll'", `line 3|unknown edge channel "toll"|"length"`},
	{line + "edges = [[0, 1]]\nedge_channels.toll = [-1]\ncost_channel = 'toll'", "line 4|toll is -1|0 or more"},
	{line + "[cost.custom]", `line 3|"penalty"`},
	{line + "[[cost.modifier]]\nchannel = 'slope'", `line 4|"slope"|source = "edge"`},
	{line + "[[cost.modifier]]\nchannel = 'z'\nlocal_weight = 'fear'", `line 5|"fear"`},
	{line + "[particles]\ncount = 1\nchannels.start = [1e20]", "line 5|start is 1e+20"},
	{line + "[particles]\ncount = 1\nbirth = 1e20", "line 5|1e15"},
	{line + "[path]\ninvert = true\n[target]\nmode = 'course'\n" + gate + "radius = 1", "line 4|reverse"},
	{line + gate + "radius = 1\nrecovery = 'pit'", `line 6|"pit"`},
	{line + "[[course.checkpoint]]\nwaypoint = 1", "line 4|no radius"},
	{line + "channels.tag = [0, 'wet', 0]", `line 3|"wet"`},
	{line + "channels.id = [4, 5, 4]", "line 3|id 4 is repeated"},
	{line + "channels.risk = [0, nan, 0]", "line 3|risk is NaN"},
	{line + "channels.risk = [0, 1, 0]\n[cost.custom]\nchannel = 'peril'", `line 5|"peril"|risk`},
	{line + "[[graph.change]]\npoints = [[0, 0]]", "line 3|frame is missing"},
	{line + "[[graph.change]]\nframe = 900\nchannels.tag = [1]", "line 5|1 values for 3"},
	{line + "[[graph.change]]\nframe = 900\nchannels = { id = [8], tag = [1] }", "line 5|id 8"},
	{line + "[[graph.change]]\nframe = 0\nclose = [8]", "line 3|8"},
	{"[graph]\npoints = [[0, 0],\n[nan, 0]]", "line 3|NaN|finite"},
	{"[graph]\npoints = [0, 0]", "line 2|its own brackets"},
	{"[graph]\npoints = [[0, 0, 0, 0]]", "line 2|a list of 4|[x, y, z]"},
	{"graph.file = 'gone.csv'", "line 1|gone.csv|relative to the scene"},
	{`graph.file = "data\new.csv"`, "line 1|single quotes"},
	{line + "edges = 'bad.csv'", "bad.csv, line 1|edge_columns = { from"},
	{"graph.file = 'osm.csv'\ngraph.edges = [[70, 71]]", `line 2|columns = { id = "osmid" }`},
	{line + "[[graph.change]]\nframe = 9\nchannels.penalty = [1, 1, 1]\n[cost.custom]", "line 6|frame 0"},
	{"graph.file = 'gone.####.csv'", "line 1|no file matches|gone.0001.csv"},
	{"graph.file = 'bad.csv'", `bad.csv, line 4|"four"`},
	{"graph.file = 'short.ply'", "short.ply"},
	{"fps = 0\n" + line, "line 1|fps is 0"},
	{"frames = 2.5\n" + line, "line 1|whole number"},
	{"frames = '25'\n" + line, "line 1|without quotes"},
	{"path = true\n" + line, "line 1|[path]"},
	{line + "[particles]\ncount = 1e9", "line 4|100 million"},
	{line + "[particles]\nbox = [[0, 0], [1, 1]]", "line 3|count is missing"},
	{line + "[particles]\ncount = 1\nbirth = [5, 1]", "line 5|swap"},
	{line + "[particles]\nfile = 'people.csv'\n[kind]\nname = 'van'", `people.csv, line 3|unknown kind "bus"|"van"`},
	{line + "[particles]\ncount = 1\nchannels.goal = [1]", "line 5|unknown goal 1|index 0"},
	{line + "[particles]\ncount = 1\nchannels.speed_scale = [-1]", "line 5|speed_scale is -1"},
	{line + "[particles]\ncount = 1\nchannels.target_x = [1]", "target_y"},
	{line + "[particles]\ncount = 1\n[output]\nchannels = ['Cd']", `line 6|"Cd"|"orient"`},
	{line + "[target]\nselection = 'randon'", `line 4|did you mean "random"`},
	{line + "[target]\nmode = 'course'", "line 4|no course"},
	{line + "[[target]]\nname = 'a'\n[[target]]\nname = 'a'", `line 6|named "a"`},
	{line + "[path]\nmove_to_path = 'walk'\ninvert = true", "line 5|invert"},
	{line + "[path]\nsmooth_samples = 65", "line 4|0 to 64"},
	{line + "[travel]\nspeed = 1\nvelocity_blend = 0", "line 5|velocity_blend is 0"},
	{line + "[travel]\nspeed = [[2, 1], [1, 1]]", "line 4|order"},
	{line + "[cost.turn]\nramp = [[0, 2]]", "line 4|0 to 1"},
	{line + "[[cost.modifier]]\nchannel = 'z'\ncurve = 'expp'", "line 5|expp|yoyo"},
	{line + "[kind]\ngraphs = ['sea']", `line 4|"sea"|"main"`},
	{line + "[kind]\ntag_speeds = { 32 = 1 }", `line 4|"32"|0 to 31`},
	{line + "[kind]\ntag_entry_costs = [1, 2]", "line 4|exactly 32"},
	{line + "[kind]\ntag_cost_multipliers = { 1 = -2 }", "line 4|-2|0 or more"},
	{line + "[kind]\npriority = 0", "line 4|priority is 0"},
	{line + "[avoidance]\nradius = 0", "line 4|radius is 0"},
	{line + "[avoidance]\nwalls = [[0, 0], [1, 1]]", "line 4|two or more points"},
	{line + "[avoidance]\nwalls = [[[0, 0], [1, nan]]]", "line 4|NaN"},
	{line + "[avoidance.crowded]\ndensity_threshold = 0.95", "line 4|density_threshold|0.9069"},
	{line + gate + "radius = -1", "line 3|negative"},
	{line + gate + "radius = 1\nnormal = [0, 0]", "line 6|normal is zero"},
	{line + gate + "radius = 1\nid = 3\n" + gate + "radius = 1\nid = 3", "id 3 is repeated"},
	{line + gate + "radius = 1\n[course]\nsegments = [[0, 'pit']]", `line 7|missing checkpoint, "pit"`},
	{line + "[[course.checkpoint]]\nwaypoint = 9\nradius = 1", "line 4|waypoint 9|does not exist"},
	{line + "[display]\npath_color = 'orange'", "line 4|#ffb000"},
	{strings.Repeat("[[graph]]\n", 33), "line 33|limit is 32"},
}

func TestAFaultNamesItsPlaceCauseAndMend(t *testing.T) {
	path := write(t, "",
		"bad.csv", "x,y\n0,0\n2,0\nfour,0\n",
		"short.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 30000000\nproperty float x\nproperty float y\nend_header\n",
		"tagged.csv", "x,y,tag\n0,0,0\n1,0,-1\n",
		"far.csv", "x,y,z\n0,0,-3.4e38\n",
		"osm.csv", "osmid,y,x\n70,0,0\n71,0,1\n",
		"links.csv", "from,to\n0,1\n1,9\n",
		"people.csv", "x,y,kind\n0,0,van\n0,0,bus\n")
	for _, fault := range faults {
		err := rehearse(t.Context(), path, fault[0])
		for part := range strings.SplitSeq(fault[1], "|") {
			if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%s\ngave %v\nwant one line with %s", fault[0], err, part)
			}
		}
	}
}

// rehearse plays the first frames of a scene, as if it were at path.
func rehearse(ctx context.Context, path, text string) error {
	doc, err := document.Parse(path, []byte(text), schema)
	if err != nil {
		return err
	}
	s, err := decode(ctx, doc, path, Options{Workers: 1})
	if err != nil || s.Count() > 1000 {
		return err
	}
	r, err := s.Start(ctx)
	if err != nil {
		return err
	}
	defer r.Close()
	for err == nil && r.Frame() < 3 {
		err = r.Next(ctx)
	}
	return err
}

func FuzzScene(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault[0])
	}
	for _, name := range []string{"first", "chase", "race"} {
		text, err := os.ReadFile("../examples/" + name + ".toml")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(strings.Replace(string(text), `file = "data/circuit.csv"`, "points = [[0, -50], [58, 0], [0, 50]]", 1))
	}
	path := filepath.Join(f.TempDir(), "scene.toml")
	f.Fuzz(func(t *testing.T, text string) {
		// Without these, it can name no file outside the empty folder.
		text = strings.NewReplacer("/", "", `\`, "", "%", "").Replace(text)
		if err := rehearse(t.Context(), path, text); err != nil && garbled.MatchString(err.Error()) && !garbled.MatchString(text) {
			t.Errorf("a garbled error: %v", err)
		}
	})
}

// garbled matches a bad format, or a worker's panic.
var garbled = regexp.MustCompile(`%!|runtime error`)
