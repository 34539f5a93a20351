package pages_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/throng-sim/throng/internal/pages"
)

func ExampleMake() {
	fmt.Println(len(pages.Make[float32](1_000_000)))
	// Output: 1000000
}

func TestMakeGivesZerosAtEverySize(t *testing.T) {
	for _, n := range []int{0, 1, 58_255, 174_762, 174_763, 1 << 20} {
		values := pages.Make[[3]float32](n)
		if len(values) != n || slices.ContainsFunc(values, func(v [3]float32) bool { return v != [3]float32{} }) {
			t.Errorf("Make(%d) has %d values, or one that is not zero", n, len(values))
		}
	}
}

func TestPrefetchChangesNothing(t *testing.T) {
	values := []int32{1, 2, 3}
	for _, part := range [][]int32{nil, values[:0], values[1:], values} {
		pages.Prefetch(part)
		pages.PrefetchAt(part, []int32{-1, 1 << 30})
		pages.PrefetchAt(values, part)
		pages.PrefetchEach([]pages.Address{pages.AddressOf(part, -1), pages.AddressOf(part, 1<<30)}[:len(part)/2*2])
	}
	if !slices.Equal(values, []int32{1, 2, 3}) {
		t.Errorf("the values became %v", values)
	}
}

func TestUnwrittenMemoryIsAlignedAndItsOwn(t *testing.T) {
	for _, n := range []int{0, 1, 1<<17 - 1, 1 << 17, 300_001} {
		a, b := pages.Unwritten[float64](n), pages.Unwritten[float64](n)
		runtime.GC()
		for i := range n {
			a[i], b[i] = 1, 2
		}
		if len(a) != n || cap(a) != n || slices.Contains(a, 2) || uintptr(unsafe.Pointer(unsafe.SliceData(a)))%8 != 0 {
			t.Errorf("Unwritten(%d) has %d values, shares some, or is not aligned", n, len(a))
		}
	}
}
