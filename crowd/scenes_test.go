package crowd

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// allArrive runs until each particle has been at its destination, and fails if that takes too long.
func (w *world) allArrive(seconds int, watchers ...func()) {
	w.t.Helper()
	arrived := map[int]bool{}
	watchers = append(watchers, func() {
		for row, d := range w.Destination {
			if d.Arrived {
				arrived[row] = true
			}
		}
	})
	for second := range seconds {
		if w.run(1, watchers...); len(arrived) == len(w.X) {
			w.t.Logf("all arrived within %d s", second+1)
			return
		}
	}
	w.t.Errorf("%d of %d arrived within %d s", len(arrived), len(w.X), seconds)
}

func TestHeadOnPairPasses(t *testing.T) {
	w := newWorld(t, withRadius(0.5))
	w.add(vec{-5, 0}, vec{5, 0}, 1)
	w.add(vec{5, 0}, vec{-5, 0}, 1)
	w.allArrive(13, w.keepsGap(0.98))
}

func TestLockedParticleIsWalkedRound(t *testing.T) {
	w := newWorld(t, withRadius(0.5))
	w.add(vec{-5, 0}, vec{5, 0}, 1)
	locked := w.add(vec{}, vec{5, 0}, 1)
	w.Locked[locked] = true
	w.run(13, w.keepsGap(0.98))
	if !w.Destination[0].Arrived || w.position(locked) != (vec{}) {
		t.Errorf("the walker is at %v and the locked one at %v", w.position(0), w.position(locked))
	}
}

func TestNoNookHoldsAWalker(t *testing.T) {
	for name, nook := range map[string]struct {
		locked []vec
		wall   float32
	}{
		"a wall to the right": {[]vec{{0, 0.1}}, -0.3},
		"a wall to the left":  {[]vec{{0, -0.1}}, 0.3},
		"a row":               {[]vec{{0, -1.25}, {0, -0.75}, {0, -0.25}, {0, 0.25}, {0, 0.75}, {0, 1.25}}, 9},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, DefaultSettings())
			w.wall(vec{-9, nook.wall}, vec{9, nook.wall})
			for _, at := range nook.locked {
				row := w.add(at, at, 1)
				w.Locked[row] = true
			}
			walker := w.add(vec{-3, 0}, vec{3, 0}, 1)
			if w.run(25, w.keepsGap(0.49)); !w.Destination[walker].Arrived {
				t.Errorf("it is at %v", w.position(walker))
			}
		})
	}
}

func TestLockedRowsAndCupsAreWalkedRound(t *testing.T) {
	shapes := map[string][]vec{}
	for i := -4; i <= 4; i++ {
		shapes["row"] = append(shapes["row"], vec{0, 0.9 * float32(i)})
		shapes["cup"] = append(shapes["cup"], polar(1.6, 0.35*float64(i)))
	}
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, DefaultSettings())
			for _, at := range shape {
				row := w.add(at, at, 1)
				w.Locked[row] = true
			}
			w.add(vec{-3, 0}, vec{6, 0}, 1)
			w.allArrive(25, w.keepsGap(0.49))
		})
	}
}

func TestIdleParticlesMakeRoomForAWalker(t *testing.T) {
	w := newWorld(t, DefaultSettings())
	walker := w.add(vec{-3, 0}, vec{}, 1)
	for i := range 25 {
		at := vec{float32(i/5 - 2), float32(i%5 - 2)}.scale(0.5)
		w.add(at, at, 1)
	}
	w.aim = func(row int) vec {
		if row == walker {
			return vec{}
		}
		return w.position(row)
	}
	w.allArrive(25, w.keepsGap(0.49))
}

func TestRingDoesNotSpinRoundItsGoal(t *testing.T) {
	for count := 3; count <= 6; count++ {
		for _, speed := range []float32{1, 2, 3, 5} {
			w, touched := newWorld(t, DefaultSettings()), false
			for i := range count {
				w.add(polar(4, 0.3+2*math.Pi*float64(i)/float64(count)), vec{}, speed)
			}
			w.run(15, func() {
				touched = touched || slices.ContainsFunc(w.Destination, func(d Destination) bool { return d.Arrived })
			})
			if !touched {
				t.Errorf("none of %d at speed %v got there", count, speed)
			}
		}
	}
}

func TestCoincidentParticlesPart(t *testing.T) {
	for count, seconds := range map[int]float64{2: 2, 10: 5, 200: 15} {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			w := newWorld(t, withRadius(0.5))
			for range count {
				w.add(vec{}, vec{100, 0}, 1)
			}
			w.run(seconds)
			w.run(2, w.keepsGap(0.98))
		})
	}
}

func TestCircleCrosses(t *testing.T) {
	for _, count := range []int{3, 4, 5, 8, 12, 24, 40, 60, 100} {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			w := newWorld(t, withRadius(0.5))
			for i := range count {
				from := polar(20, 2*math.Pi*float64(i)/float64(count))
				w.add(from, from.scale(-1), 1)
			}
			w.allArrive(120, w.keepsGap(0.98))
		})
	}
}

// leaveRoom sends particles through a door at the origin, and returns when each passed it.
func leaveRoom(t *testing.T, count int, radius float64, door float32, seed uint64) (times []float64) {
	w := newWorld(t, withRadius(radius))
	w.wall(vec{0, door / 2}, vec{0, 7}, vec{-20, 7}, vec{-20, -7}, vec{0, -7}, vec{0, -door / 2})
	random := seeded(seed)
	for i := range count {
		shake := float32(min(seed, 1)) * 0.2 * random.Float32()
		w.add(vec{-2.2 - 0.8*float32(i/10), -3.6 + 0.8*float32(i%10) + shake}, vec{1000, 0}, 1.3)
	}
	w.aim = func(row int) vec {
		if w.X[row] > 0 || w.position(row).length() < door/2 {
			return vec{1000, 0}
		}
		return vec{0.1, 0}
	}
	out := make([]bool, count)
	for step := 0; step < 3*count*fps && len(times) < count; step++ {
		w.run(frame)
		if step%5 == 0 {
			w.keepsGap(float32(1.96 * radius))()
		}
		for row := range out {
			if !out[row] && w.X[row] > 0 {
				if abs(w.Y[row]) > door/2 {
					t.Fatalf("a particle left through the wall, at %v", w.position(row))
				}
				out[row], times = true, append(times, float64(step)*frame)
			}
		}
	}
	return times
}

func TestDoorsDoNotJam(t *testing.T) {
	for _, c := range []struct {
		count  int
		radius float64
		door   float32
	}{{50, 0.25, 1.2}, {50, 0.25, 1}, {50, 0.25, 0.7}, {75, 0.2, 0.5}} {
		for seed := range uint64(2) {
			t.Run(fmt.Sprint(c, seed), func(t *testing.T) {
				times := leaveRoom(t, c.count, c.radius, c.door, seed)
				if len(times) < c.count {
					t.Fatalf("only %d got out", len(times))
				}
				var pause float64
				for i := range times[1:] {
					pause = max(pause, times[i+1]-times[i])
				}
				t.Logf("%.2f a second, longest pause %.1f s", float64(c.count-1)/(times[c.count-1]-times[0]), pause)
				if pause > 5 {
					t.Errorf("nobody passed for %.1f s", pause)
				}
			})
		}
	}
}

func TestOpposedStreamsPassInACorridor(t *testing.T) {
	for _, width := range []int{2, 4} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			w, half := newWorld(t, DefaultSettings()), float32(width)/2
			w.wall(vec{-200, -half}, vec{200, -half}, vec{200, half}, vec{-200, half})
			for i := range 16 * width {
				from := vec{2 + float32(i/width), float32(i%width) + 0.5 - half}
				w.add(from, vec{-1000, 0}, 1.4)
				w.add(from.scale(-1), vec{1000, 0}, 1.4)
			}
			behind := func(row int) float32 { return -w.X[row] * w.PreferredX[row] }
			for second := 1; ; second++ {
				if w.run(1); w.most(behind) == 0 {
					t.Logf("all passed within %d s", second)
					break
				} else if second == 120 {
					t.Fatal("they are still jammed after two minutes")
				}
			}
			w.keepsGap(0.49)()
		})
	}
}
