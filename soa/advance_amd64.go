//go:build !purego

package soa

// advanceSIMD advances as many rows as fill whole vectors.
func (l *Legs) advanceSIMD(kernel Kernel, lo, hi int, odometer, limit float32, corners []int32) (done, found int) {
	if kernel == Go || hi-lo < 16 {
		return 0, 0
	}
	var columns [10]*float32
	for i, p := range [...]*Points{&l.Position, &l.End, &l.Stride} {
		x, y, z := p.slices(lo, hi-lo)
		columns[3*i], columns[3*i+1], columns[3*i+2] = &x[0], &y[0], &z[0]
	}
	columns[9] = &l.Due.Rows[lo:hi][0]
	done = (hi - lo) &^ 15
	if kernel == AVX512 {
		return done, advanceAVX512(&columns, done, int32(lo), odometer, limit, &corners[0])
	}
	return done, advanceAVX2(&columns, done, int32(lo), odometer, limit, &corners[0])
}
