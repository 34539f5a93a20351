package scene

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// A recipe is files as a program saves them, and the route that the manual's keys must give.
type recipe struct {
	nodes, links string
	from, to     string
	waypoints    string
	length       float64
}

// Each is made so that leaving out one of its keys gives another route, a warning or an error.
var recipes = map[string]recipe{
	"OSMnx": {
		nodes: "osmid,y,x,street_count,geometry\n11,0,0,3,POINT (0 0)\n12,0,0.002,3,POINT (0.002 0)\n13,0.001,0.001,2,POINT (0.001 0.001)\n",
		links: `u,v,key,osmid,oneway,reversed,length,geometry
12,11,0,5,True,False,222.4,"LINESTRING (0.002 0, 0 0)"
11,12,0,"[6, 7]",False,"[False, True]",889.6,"LINESTRING (0 0, 0 -0.003, 0.002 -0.003, 0.002 0)"
12,11,1,"[6, 7]",False,"[False, True]",889.6,"LINESTRING (0.002 0, 0.002 -0.003, 0 -0.003, 0 0)"
11,13,0,8,True,False,222.4,"LINESTRING (0 0, 0 0.001, 0.001 0.001)"
13,12,0,9,True,False,157.3,"LINESTRING (0.001 0.001, 0.002 0)"
`, from: "0, 0", to: "0.002, 0", waypoints: "11 13 12", length: 378.80,
	},
	"GMNS": {
		nodes: "node_id,name,x_coord,y_coord,z_coord\nA,,0,0,\nB,,10,0,\nC,,5,5,\nD,,5,-1,\n",
		links: "link_id,from_node_id,to_node_id,directed,length\n1,B,A,,10\n2,A,C,,8\n3,C,B,,8\n4,A,D,,30\n5,D,B,,30\n",
		from:  "0, 0", to: "10, 0", waypoints: "A C B", length: 14.142,
	},
	"TNTP": {
		nodes: "Node\tX\tY\t;\n1\t0\t0\t;\n2\t10\t0\t;\n3\t5\t5\t;\n",
		links: "<NUMBER OF LINKS> 4\n<END OF METADATA>\n\n~\tinit_node\tterm_node\tcapacity\tlength\t;\n\t2\t1\t9\t10\t;\n\t1\t2\t9\t30\t;\n\t1\t3\t9\t8\t;\n\t3\t2\t9\t8\t;\n",
		from:  "0, 0", to: "10, 0", waypoints: "1 3 2", length: 14.142,
	},
	"Gephi": {
		nodes: "Id,Label,X,Y\nn1,a,0,0\nn2,b,10,0\nn3,c,5,5\n",
		links: "Source,Target,Type,Id,Weight\nn2,n1,Directed,0,1\nn3,n1,Undirected,1,1\nn3,n2,Directed,2,1\n",
		from:  "0, 0", to: "10, 0", waypoints: "n1 n3 n2", length: 14.142,
	},
	"pandas": {
		nodes: ",x,y\n1,0,0\n2,10,0\n0,5,5\n", links: ",source,target\n0,1,0\n1,0,2\n",
		from: "0, 0", to: "10, 0", waypoints: "1 0 2", length: 14.142,
	},
	"QGIS, lines": {
		nodes: `{"type": "FeatureCollection", "name": "roads", "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32610"}}, "features": [
{"type": "Feature", "properties": {"oneway": "T"}, "geometry": {"type": "MultiLineString", "coordinates": [[[0, 0], [10, 0]]]}},
{"type": "Feature", "properties": {"oneway": "B"}, "geometry": {"type": "MultiLineString", "coordinates": [[[0, 0], [5, 5], [10, 0]]]}}]}`,
		from: "0, 0", to: "10, 0", waypoints: "0 2 1", length: 14.142,
	},
	"QGIS, points": {
		nodes: "X,Y,name\n10,60,a\n10.018,60,b\n", from: "10, 60", to: "10.018, 60", waypoints: "0 1", length: 1004.40,
	},
	"A track's centre line": {
		nodes: "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,5\n10,0,5,5\n20,0,5,5\n20,10,5,5\n10,11,5,5\n0,12,5,5\n",
		from:  "0, 0", to: "0, 12", waypoints: "0 5", length: 12,
	},
	"Blender or Houdini, OBJ": {
		nodes: "v 0 0 0\nv 4 0 0\nv 4 0 3\nl 1 2 3\n", from: "0, 0, 0", to: "4, 0, 3", waypoints: "0 1 2", length: 7,
	},
	"CloudCompare, PLY": {
		nodes: "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nproperty float scalar_tag\nend_header\n0 0 0 1\n1 0 0 0\n2 0 0 0\n",
		from:  "0, 0", to: "2, 0", waypoints: "1 2", length: 1,
	},
}

// TestTheManualsRecipes takes each recipe's keys from the manual itself.
func TestTheManualsRecipes(t *testing.T) {
	manual, err := os.ReadFile("../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "## From other programs")
	rows := regexp.MustCompile("(?m)^\\| (.*?) \\|.*\\| (`.*`) \\|$").FindAllStringSubmatch(strings.Split(section, "\n## ")[0], -1)
	expect(t, "the number of recipes", len(rows), len(recipes))
	for _, row := range rows {
		r := recipes[row[1]]
		text := "particles.points = [[" + r.from + "]]\ntarget.points = [[" + r.to + "]]\nkind.traversable_tags = [0]\ngraph.file = 'nodes.txt'\n"
		if r.links != "" {
			text += "graph.edges = 'links.txt'\n"
		}
		for key := range strings.SplitSeq(strings.Trim(row[2], "`"), "`, `") {
			if !strings.HasPrefix(key, "up ") && !strings.HasPrefix(key, "coordinates ") {
				text += "graph."
			}
			text += key + "\n"
		}
		s := load(t, text, "nodes.txt", r.nodes, "links.txt", r.links)
		route, waypoints := firstRoute(t, s)
		expect(t, row[1], waypoints, r.waypoints)
		expectNear(t, row[1], route.Length, r.length, 0.02)
		expectWarning(t, s, "")
	}
}
