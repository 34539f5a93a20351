package document

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

var zoo = Schema{"": "size color", "pen": "name size gates notes", "pen.pool": "depth"}

const twoPens = "[[pen]]\nname = 'apes'\n[[pen]]\nname = 'bears'\ngates = [[1, 2], [3]]\n"

func edit(text string, changes ...string) (string, error) {
	d, err := Parse("zoo.toml", []byte(text), zoo)
	if err != nil {
		return "", err
	}
	d.Fail(d.CheckKeys())
	for _, change := range changes {
		d.Fail(d.Set(change))
	}
	tree, _ := json.Marshal(d.Root().Plain())
	return strings.ReplaceAll(string(tree), `"`, ""), d.Err()
}

func TestSet(t *testing.T) {
	for _, c := range [][3]string{
		{"", "pen.pool.depth=2", "{pen:{pool:{depth:2}}}"},
		{"colour = 1", "color = #fb0", "{color:#fb0}"},
		{"", "pen.notes.1=0.5", "{pen:{notes:{1:0.5}}}"},
		{"", "pen.0.size=1", "{pen:[{size:1}]}"},
		{"[[pen]]", "pen.size=1", "{pen:[{size:1}]}"},
		{"pen.name = 'apes'", "pen.apes.size=1", "{pen:[{name:apes,size:1}]}"},
		{"size = 1", "size=", "{}"},
		{"", "pen.pool=", "{}"},
		{twoPens, "pen.bears=", "{pen:[{name:apes}]}"},
		{twoPens, "pen[1].gates[0][1]=9", "{pen:[{name:apes},{gates:[[1,9],[3]],name:bears}]}"},
		{twoPens, "pen=[{ size = 1 }]", "{pen:[{size:1}]}"},
	} {
		if got, err := edit(c[0], c[1]); got != c[2] || err != nil {
			t.Errorf("%q with %s gave %s, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range [][3]string{
		{twoPens, "pen.size=1", "there are 2 of [[pen]]"},
		{twoPens, "pen.3.size=1", "no item 3"},
		{twoPens, "pen.0.name.x=1", "single value"},
		{twoPens, "pen.0={ sise = 1 }", `--set pen.0={ sise = 1 }: unknown key "sise" in [pen]; did you mean "size"?`},
		{twoPens, "size=[1,", "--set size=[1,:"},
		{twoPens, "pen..size=1", "key=value"},
		{"depth = 1", "", "belongs in [pen.pool]"},
		{"color = 1\ncolour = 2", "", "line 2: \"colour\" and \"color\" are one key"},
		{"[pen]\n\n[[pen]]", "", "line 3: the table \"pen\" is already begun on line 1"},
		{"\nsize = 1,5", "", "line 2: cannot read `size = 1,5`"},
		{"size = 1,5", "", "decimal point"},
		{"size = .5", "", "a digit on each side"},
		{"size = 50%", "", "without its unit"},
		{"size = True", "", "lower case"},
		{"color = red", "", `in "quotes"`},
		{"color = “red”", "", "straight quotes"},
		{`color = "C:\data"`, "", "single quotes"},
		{"size =\u00a01", "", "no-break space"},
		{"size = 1e999", "", "too large"},
		{"size = " + strings.Repeat("[", 20000), "", "over 100 levels"},
		{"size = " + strings.Repeat("[", 101) + strings.Repeat("]", 101), "", "over 100 levels"},
		{strings.Repeat("a.", 200) + "a = 1", "", "over 100 levels"},
	} {
		if _, err := edit(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q with %q gave %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestInvalidTOMLWithOneMeaningIsStillRead(t *testing.T) {
	for _, c := range [][3]string{
		{"pen = { size = 1 }\npen.name = 'a'", "line 2", "{pen:{name:a,size:1}}"},
		{"pen = { size = 1 }\n\n[pen.pool]\ndepth = 2", "line 3", "{pen:{pool:{depth:2},size:1}}"},
		{"pen.size = 1\n[pen]\nname = 'a'", "line 2", "{pen:{name:a,size:1}}"},
		{"[pen.pool]\n[pen]\npool.depth = 2", "line 3", "{pen:{pool:{depth:2}}}"},
		{"size = 10_000_000_000_000_000_000", "line 1", "{size:10000000000000000000}"},
		{"\ncolor = 2024-13-45", "line 2", "{color:2024-13-45}"},
	} {
		d, _ := Parse("zoo.toml", []byte(c[0]), zoo)
		got, err := edit(c[0], "pen.gates=")
		if err != nil || got != c[2] || !strings.Contains(fmt.Sprint(d.Invalid()), c[1]+": this is not valid TOML") {
			t.Errorf("%q gave %s, %v, and the objection %v", c[0], got, err, d.Invalid())
		}
	}
}

func TestBracketsInTextAreNotNesting(t *testing.T) {
	many := strings.Repeat("[.", 200)
	if _, err := edit("# " + many + "\ncolor = \"\\\"" + many + "\"\nsize = '''\n'" + many + "'''"); err != nil {
		t.Error(err)
	}
}

func TestALargeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.toml")
	file, err := os.Create(path)
	if err == nil {
		defer file.Close()
		err = file.Truncate(maxBytes + 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path, zoo); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("the error is %v", err)
	}
}

// FuzzDocument compares the tree with go-toml's own, and applies a change to it.
func FuzzDocument(f *testing.F) {
	f.Add(twoPens+"[pen.pool]\ndepth = 0x1_f", "pen.1.pool.depth=2")
	f.Add("[pen.pool]\n[pen]\nnotes = { a.b = 'c', d = [true, -1e-3, +7] }", "pen.notes.d[3]={}")
	f.Add("size = 1_0.5\n'color' = \"\"\"\n\\u00e9\"\"\"", "color=")
	f.Fuzz(func(t *testing.T, text, change string) {
		d, err := Parse("zoo.toml", []byte(text), zoo)
		want := map[string]any{}
		valid := toml.Unmarshal(d.source, &want) == nil
		if valid != (d.Invalid() == nil) {
			t.Fatalf("go-toml finds it valid: %v, but the objection is %v", valid, d.Invalid())
		}
		if valid && (err == nil || !strings.Contains(err.Error(), tooDeep)) && !hasDate(want) {
			if got := d.Root().Plain(); err != nil || d.Err() == nil && !reflect.DeepEqual(got, any(want)) {
				t.Fatalf("got %v, %v; want %v", got, err, want)
			}
		}
		if err == nil && d.CheckKeys() == nil && d.Set(change) == nil {
			if err := d.CheckKeys(); err != nil {
				t.Fatalf("the change let in an unknown key: %v", err)
			}
		}
	})
}

// hasDate reports whether a tree holds a date or a time, which a document keeps as text.
func hasDate(tree any) bool {
	switch tree := tree.(type) {
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(tree)), hasDate)
	case []any:
		return slices.ContainsFunc(tree, hasDate)
	case string, bool, int64, float64:
		return false
	}
	return true
}
