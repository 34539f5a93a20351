package scene

import (
	"bytes"
	"cmp"
	"testing"

	"github.com/throng-sim/throng/internal/state"
)

// If this fails, runs that an earlier release saved no longer resume: their bookmark's fields, the
// names in its fingerprint and the way that each digest is made must all stay as they are.
func TestABookmarkOfVersion1Resumes(t *testing.T) {
	s := load(t, "fps = 2.5\n"+line+"[particles]\nfile = 'p.csv'\n[[target]]\nposition = [20, 0]\nname = 'end'\n[path]\nsmooth = true\n", "p.csv", "x,y\n0,0\n")
	mark := struct {
		Frame, Changed int
		Scene          map[string]string
	}{3, 3, map[string]string{
		"the counting of edges (--edge-counts)": "false",
		"the file p.csv":                        "1d3f64ec615da5e232069b4235d6ba73ce4b6fb71735b5e27233e6763f7dd216",
		"the key fps":                           "b8736b999909049671d0ea075a42b308a5fbe2df1854899123fe09eb0ee9de61",
		"the key graph.points":                  "2c719036228da775d1b99d7a6f4cc5b041e97667d8976887af615327f65c899d",
		"the key particles.file":                "4372b0eb37023a4b5bb00923d14ade056a7d0ba39ff670ff98c994567886b20e",
		"the key path.smooth":                   "b5bea41b6c623f7c09f1bf24dcae58ebab3c0cdd90ad966bc43a45b44867e12b",
		"the key target[0].name":                "24105546e4824327e6c3769d53a0fae8af4113743646de5b07b86d7aef3af0e0",
		"the key target[0].position":            "a165ea49e935dcc7b82ff6ce5a183356e84f61df724201f74a19271d1d4ebc87",
		"the shard":                             "{0 0}",
	}}
	var file bytes.Buffer
	if err := cmp.Or(state.Save(&file, "a run", func(c *state.Codec) { state.Value(c, &mark) }), start(t, s, 3).Engine.Save(&file)); err != nil {
		t.Fatal(err)
	}
	r, err := s.Resume(t.Context(), &file)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	expect(t, "the frame", r.Frame(), 3)
}
