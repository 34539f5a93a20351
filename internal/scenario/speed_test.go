package scenario_test

import (
	"testing"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/soa"
)

// These checksums are those of commit e41870e, in which a mover takes every particle that
// passes several corners in a step, and places most. The quicker ways must give the same bits.
func TestFastParticlesGetTheMoversBits(t *testing.T) {
	for _, c := range []struct {
		name     string
		smooth   bool
		speed    float64
		checksum string
	}{
		{"closest", false, 12, "ef5c4df6c97fb269"},
		{"closest", false, 150, "b116a64955b5547b"},
		{"closest", true, 12, "0b33d80daf0148f9"},
		{"closest", true, 150, "23a536185fdca84e"},
		{"turn", false, 12, "07c646969f5b8be4"},
		{"turn", false, 150, "f952ecd88b87b819"},
		{"turn", true, 12, "0d63547eca123651"},
		{"turn", true, 150, "580dd90c93dc3de8"},
		{"costs", false, 12, "a61d5d159ccd6529"},
		{"costs", false, 150, "c89124fd6d585239"},
		{"costs", true, 12, "9677c5de6377caca"},
		{"costs", true, 150, "a417f2be5335567f"},
		{"door", false, 12, "4169f6e9260a84b1"},
		{"door", false, 150, "90f8e8bc7eb1a0d6"},
		{"door", true, 12, "10e86840ba00e16d"},
		{"door", true, 150, "e5390a499c1d1875"},
		{"random", false, 12, "3803a7208fcefa15"},
		{"random", false, 150, "69aacd4c9d90bd2f"},
		{"random", true, 12, "6385f11881fb21b0"},
		{"random", true, 150, "a53761b989be2d68"},
		{"reroute", false, 12, "8e10af465b7aea23"},
		{"reroute", false, 150, "a68916834f780fca"},
		{"reroute", true, 12, "3a97b05aefb95704"},
		{"reroute", true, 150, "1e0d218b963d3f1e"},
	} {
		for _, kernel := range []soa.Kernel{soa.Go, soa.Auto} {
			scene, err := scenario.New(c.name, scenario.Size{Particles: 3000, Waypoints: 1600, Targets: 2})
			if err != nil {
				t.Fatal(err)
			}
			scene.Settings.Travel.Speed, scene.Settings.Path.Smooth, scene.Settings.Kernel = c.speed, c.smooth, kernel
			if got := checksumAfter(t, scene, 6); got != c.checksum {
				t.Errorf("%+v has the checksum %s with kernel %v", c, got, kernel)
			}
		}
	}
}

func checksumAfter(t *testing.T, scene *scenario.Scene, frames int) string {
	t.Helper()
	run, err := scene.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer run.Engine.Close()
	for range frames {
		if err := run.Next(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return measure.Checksum(run.Engine)
}
