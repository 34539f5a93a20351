package main

import (
	"math"
	"os"
	"testing"
)

func newLab(t *testing.T) *lab {
	if testing.Short() {
		t.Skip("these crowds run on one goroutine")
	}
	l := &lab{ctx: t.Context(), folder: "scenes"}
	t.Cleanup(func() {
		if l.err != nil {
			t.Error(l.err)
		}
	})
	return l
}

func TestDoorFlowsAreNearTheMeasurements(t *testing.T) {
	l := newLab(t)
	for i, door := range measuredDoors {
		degrees := 17 * float64(i)
		if flow := l.door(door.x, degrees, 9); math.Abs(flow/door.y-1) > 0.15 {
			t.Errorf("%.2f a second through %v m at %v°, where %v were measured", flow, door.x, degrees, door.y)
		}
	}
}

func TestNarrowDoorDoesNotClog(t *testing.T) {
	if flow := newLab(t).door(0.6, 33, 9); flow < 0.7 {
		t.Errorf("%.2f a second get through", flow)
	}
}

func TestGuideline(t *testing.T) {
	for _, test := range guidelineTests {
		t.Run(test.Scene, func(t *testing.T) {
			if long := test.Scene == "four-exits" || test.Scene == "exit-choice"; long && os.Getenv("THRONG_LONG_TESTS") == "" {
				t.Skip("set THRONG_LONG_TESTS to run this: it takes many seconds")
			}
			if v := test.run(newLab(t), test.Scene); !v.Passed {
				t.Errorf("%s. Found: %s", v.Expected, v.Found)
			}
		})
	}
}
