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

// table makes *s with length n, and returns its memory. Its values are not cleared.
func table[T int32 | float32 | sqDist | Vec | slot | treeNode](s *[]T, n int) []byte {
	*s = pages.Unwritten[T](n)
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*s))), n*int(unsafe.Sizeof((*s)[0])))
}

// allocate has the system supply the pages of new tables. That takes as
// long as filling them. Workers that met it while filling would often wait for
// the same huge page, so here each takes a part of its own.
func (g *Grid) allocate(ctx context.Context, tables ...[]byte) error {
	const page, part = 4 << 10, 4 << 20
	var parts [][]byte
	for _, m := range tables {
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
