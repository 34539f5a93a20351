package scenario_test

import (
	"testing"

	"github.com/throng-sim/throng/internal/scenario"
)

// checksums pin every scenario's result, bit for bit. Moving code must not change
// one. A corrected result or a better crowd may, in a commit that says why. To see
// one: bench --scenario NAME --particles 3000 --waypoints 1600 --frames 150.
var checksums = map[string]string{
	"closest":       "4a13810102c4ef2e",
	"smooth":        "55f5f6232973cb11",
	"random":        "3e6a8a8ba384f7da",
	"position":      "39aaa90e2fc6a152",
	"turn":          "62d213c946ed367a",
	"costs":         "fa409f41a7ae6618",
	"reroute":       "061060c2a1487afc",
	"carry":         "8342ed8410d42ee0",
	"carry-reroute": "af44ae24ae9a6a2f",
	"door":          "a9c7d4e14a6675eb",
	"budget":        "851a7574dc9b071e",
	"churn":         "399238182f1d0e0f",
	"crowd":         "b2f570ab119c5d09",
	"pedestrians":   "c0f8fabc1e0c1adc",
	"game":          "843d204efa1c1fcf",
	"course":        "6206d7bf185db2db",
}

func TestScenariosKeepTheirChecksums(t *testing.T) {
	for _, name := range scenario.Names() {
		t.Run(name, func(t *testing.T) {
			scene, err := scenario.New(name, scenario.Size{Particles: 3000, Waypoints: 1600})
			if err != nil {
				t.Fatal(err)
			}
			if got := checksumAfter(t, scene, 150); got != checksums[name] {
				t.Errorf("the checksum is %s, want %s", got, checksums[name])
			}
		})
	}
}
