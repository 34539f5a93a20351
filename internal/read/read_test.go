package read

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func parse(name, content string, options Options, want content) (*Data, error) {
	return newSource(context.Background(), name, strings.NewReader(content), int64(len(content)), options).read(want)
}

func mustParse(t *testing.T, name, content string, options Options) *Data {
	t.Helper()
	d, err := parse(name, content, options, points)
	if err != nil {
		t.Fatalf("%.200q: %v", content, err)
	}
	return d
}

func save(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func packed(content string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return b.String()
}

// expect compares values as they print.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if printed := strings.TrimSpace(fmt.Sprintln(got...)); printed != want {
		t.Errorf("got  %s\nwant %s", printed, want)
	}
}

func expectFault(t *testing.T, err error, line int, words string) {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok || e.Line != line || e.File == "" || e.Mend == "" || !strings.Contains(e.Error(), words) {
		t.Errorf("got %v\nwant line %d and %q", err, line, words)
	}
}

type badFile struct {
	content string
	line    int
	words   string
}

func expectFaults(t *testing.T, name string, files []badFile) {
	t.Helper()
	for _, f := range files {
		_, err := parse(name, f.content, Options{}, points)
		expectFault(t, err, f.line, f.words)
	}
}

func TestRecognisesByContent(t *testing.T) {
	for format, content := range map[Format]string{
		Table: "1 2 3\n", PLY: squarePLY, OBJ: "# a mesh\no thing\nv 1 2 3\n", GridMap: ringMap, Scenario: twoProblems,
	} {
		for _, saved := range []string{content, packed(content)} {
			expect(t, string(format), mustParse(t, "data.txt", saved, Options{}).Format)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	whole := packed(strings.Repeat("1,2,3\n", 50_000))
	expectFaults(t, "a.csv", []badFile{
		{"", 0, "empty"},
		{"PK\x03\x04", 0, "save it as CSV"},
		{"\x01\x00\x00\x00\x07\x09", 1, "binary"},
		{whole[:len(whole)-3], 0, "cut short"},
		{whole[:len(whole)-8] + "12345678", 0, "damaged"},
	})
	expectFaults(t, "a.ply", []badFile{{"x,y\n1,2\n", 1, `starts with "ply"`}})
	for _, path := range []string{"absent.csv", "testdata"} {
		_, err := Points(t.Context(), path, Options{})
		expectFault(t, err, 0, path)
		expect(t, fmt.Sprint(path == "absent.csv"), errors.Is(err, fs.ErrNotExist))
	}
}

func TestProgressAndCancel(t *testing.T) {
	path := save(t, "a.csv", strings.Repeat("1,2,3\n", 100_000))
	var reports []int64
	if _, err := Points(t.Context(), path, Options{Progress: func(done, _ int64) { reports = append(reports, done) }}); err != nil {
		t.Fatal(err)
	}
	expect(t, "true 600000", len(reports) > 2, reports[len(reports)-1])

	ctx, cancel := context.WithCancel(t.Context())
	d, err := Points(ctx, path, Options{Progress: func(_, _ int64) { cancel() }})
	expect(t, "<nil> true", d, errors.Is(err, context.Canceled))
}

func TestLimits(t *testing.T) {
	const ply = "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float y\nelement edge %d\nproperty int vertex1\nend_header\n"
	long := strings.Repeat("1", longestLine)
	expectFaults(t, "a", []badFile{
		{"x,y\n1,2\n1," + long + "\n", 3, "1 MiB"},
		{"x,y,name\n1,2,\"" + strings.Repeat("a\n", longestLine), 2, "1 MiB"},
		{"v 1 2 3\n#" + long, 2, "1 MiB"},
		{"ply\ncomment " + long, 2, "1 MiB"},
		{strings.Repeat("1,", mostColumns+1), 0, "4096 columns"},
		{fmt.Sprintf(ply, 50_000_001, 0), 3, "50 million waypoints"},
		{fmt.Sprintf(ply, 0, 250_000_001), 6, "250 million edges"},
		{fmt.Sprintf(ply, 40_000_000, 0), 3, "too short"},
		{packed(fmt.Sprintf(ply, 1_000_000, 0) + long), 3, "too short"},
		{"type octile\nheight 99999\nwidth 99999\nmap\n", 4, "limit"},
	})
	expect(t, "2", len(mustParse(t, "a", "x,y,name\n1,2,"+long[4:]+"\r\n1,2,a", Options{}).Points))

	for _, content := range []string{"1,2\n3,4\n", "v 1 2 3\nv 1 2 3\n", squarePLY, ringMap, twoProblems} {
		if _, err := parse("a", content, Options{Limit: Limit{1, "particles"}}, points); err == nil || !strings.Contains(err.Error(), "limit of 1 particles") {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestBombIsCountedNotStored(t *testing.T) {
	for _, row := range []string{"0,0\n", "v 0 0 0\n"} {
		bomb := strings.Repeat(packed(strings.Repeat(row, 100_000)), 101)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := parse("a.gz", bomb, Options{Limit: Limit{10_000_000, "waypoints"}}, points)
		runtime.ReadMemStats(&after)
		expectFault(t, err, 0, "10 million waypoints")
		if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; taken > 80 {
			t.Errorf("%q took %d MiB", row, taken)
		}
	}
}

func TestCountContent(t *testing.T) {
	lines := []string{"1,2", "", "#1", ",,", "-1 2", " 5 6", "well,1,2", "// 9", "9", ";", "\r", ":", "|", "Z"}
	for shift := range lines {
		block := strings.Repeat(strings.Join(append(lines[shift:], lines[:shift]...), "\n")+"\n", 9)
		expect(t, "63", countContent([]byte(block)))
	}
}

func TestCountContentAfterAnyFirstByte(t *testing.T) {
	for first := range 256 {
		for before := range 20 {
			line := []byte{byte(first), '\n'}
			block := strings.Repeat("1,2\r\n", before) + string(line) + strings.Repeat("9;8\n", 10)
			expect(t, fmt.Sprint(before+rowsAt(line)+10), countContent([]byte(block)))
		}
	}
}

func TestDescribe(t *testing.T) {
	s, err := Describe(t.Context(), save(t, "a.ply", squarePLY), Options{})
	expect(t, "{ply 4 5 [heat] [] [toll] {0 0 0} {1 1 0.5} []} <nil>", s, err)
	s, err = Describe(t.Context(), save(t, "a.csv", "u,v,name,toll\n1,2,a,0\n2,1,b,0\n3,3,c,0\n2,3,d,0\n"), Options{})
	expect(t, "table 0 2 [toll] [name] <nil>", s.Format, s.Points, s.Edges, s.Channels, s.Text, err)
}
