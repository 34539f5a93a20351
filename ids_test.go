package throng_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/throng-sim/throng"
)

func TestAPlainParticleTakes71Bytes(t *testing.T) {
	const count = 10_000
	r := newRig(t, nil).graph(lattice(9, 9, 1.5)).targets(vec{X: 8, Y: 8})
	handles := r.add(throng.Particles{Positions: scatter(rand.New(rand.NewPCG(1, 1)), count, 8)})
	r.run(5, 0.5)
	if h, found := r.Find(77); !found || h != handles[77] || r.state(h).ID != 77 {
		t.Errorf("particle 77 is %v, %v", h, found)
	}
	if got := r.Stats().ParticleBytes; got != 71*count {
		t.Errorf("%d particles take %d bytes", count, got)
	}
}

// Ids and handles take no memory at first, and each of these edits ends that in its own way.
func TestIDsAndHandlesLastWhenTheyBeginToTakeMemory(t *testing.T) {
	for name, edit := range map[string]func(rig, []throng.Handle) []int64{
		"counting on": func(r rig, _ []throng.Handle) []int64 {
			r.add(throng.Particles{Positions: make([]vec, 2)})
			r.add(throng.Particles{Positions: make([]vec, 1), IDs: []int64{10}})
			return []int64{5, 6, 7, 8, 9, 10}
		},
		"a gap": func(r rig, _ []throng.Handle) []int64 {
			r.add(throng.Particles{Positions: make([]vec, 2), IDs: []int64{8, 2}})
			r.add(throng.Particles{Positions: make([]vec, 1)})
			return []int64{5, 6, 7, 8, 2, 9}
		},
		"a removal": func(r rig, first []throng.Handle) []int64 {
			r.must(r.Remove(first[:1]))
			r.add(throng.Particles{Positions: make([]vec, 1)})
			return []int64{7, 6, 8}
		},
		"births out of order": func(r rig, _ []throng.Handle) []int64 {
			r.add(throng.Particles{Positions: make([]vec, 3), Births: []float64{9, 0.5, 0}})
			r.must(r.Step(t.Context(), 1))
			return []int64{5, 6, 7, 10, 9}
		},
	} {
		r := newRig(t, nil).graph(lattice(9, 9, 1.5)).targets(vec{X: 8, Y: 8})
		first := r.add(throng.Particles{Positions: make([]vec, 3), IDs: []int64{5, 6, 7}})
		expect := func(want []int64) {
			var readers sync.WaitGroup
			for range 2 {
				readers.Go(func() {
					if got := r.IDs(); !slices.Equal(got, want) {
						t.Errorf("%s: the ids are %v, want %v", name, got, want)
					}
				})
			}
			readers.Wait()
			for row, id := range want {
				if h, found := r.Find(id); !found || h != r.Handle(row) || id <= 7 && id >= 5 && h != first[id-5] {
					t.Errorf("%s: id %d finds %v, %v", name, id, h, found)
				}
			}
			for _, id := range []int64{-1, 4, 11} {
				if _, found := r.Find(id); found {
					t.Errorf("%s: id %d is found", name, id)
				}
			}
		}
		expect([]int64{5, 6, 7})
		before := r.saved()
		var snapshot throng.Snapshot
		r.must(r.Snapshot(&snapshot))
		for range 2 {
			expect(edit(r, first))
			r.must(r.Restore(&snapshot))
			expect([]int64{5, 6, 7})
		}
		if !slices.Equal(r.saved(), before) {
			t.Errorf("%s: the state differs after it is restored", name)
		}
	}
}
