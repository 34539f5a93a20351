package spatial

import (
	"context"
	"unsafe"

	"github.com/throng-sim/throng/internal/pages"
)

// resizeScratch is slice.Resize for large scratch memory. It leaves room to grow,
// and neither copies nor clears.
func resizeScratch[T any](s []T, n int) []T {
	if cap(s) < n {
		s = pages.Unwritten[T](n + n/8)
	}
	return s[:n]
}

// An allocation makes a slice, and returns its memory.
type allocation func() []byte

// table plans to make *s with length n. Its values are not cleared.
func table[T int32 | float32 | sqDist | Vec | slot | treeNode](s *[]T, n int) allocation {
	return func() []byte {
		*s = pages.Unwritten[T](n)
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*s))), n*int(unsafe.Sizeof((*s)[0])))
	}
}

// allocate makes tables, and has the system supply their pages. That takes as
// long as filling them. Workers that met it while filling would often wait for
// the same huge page, so here each takes a part of its own.
func (g *Grid) allocate(ctx context.Context, tables ...allocation) error {
	const page, part = 4 << 10, 4 << 20
	memory := make([][]byte, len(tables))
	if err := g.pool.Run(ctx, len(tables), func(_, i int) { memory[i] = tables[i]() }); err != nil {
		return err
	}
	var parts [][]byte
	for _, m := range memory {
		for ; len(m) > part/2; m = m[min(part, len(m)):] {
			parts = append(parts, m[:min(part, len(m))])
		}
	}
	return g.pool.Run(ctx, len(parts), func(_, i int) {
		for at := 0; at < len(parts[i]); at += page {
			parts[i][at] = 0
		}
	})
}
