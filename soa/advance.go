package soa

//go:generate go run -C ../tools/kernels ./soa -out ../../soa/advance_amd64.s -stubs ../../soa/advance_stubs_amd64.go -pkg soa

// Advance writes Position for the rows from lo up to hi, and returns those whose
// Due is at most limit, in order. They are put in corners, which must have room
// for hi - lo rows. The kernel must be one that Resolve gave.
func (l *Legs) Advance(kernel Kernel, lo, hi int, odometer, limit float32, corners []int32) []int32 {
	corners = corners[:hi-lo]
	done, found := l.advanceSIMD(kernel, lo, hi, odometer, limit, corners)
	return l.advanceGo(lo+done, hi, odometer, limit, corners[:found])
}

// advanceGo is the twin of the SIMD kernels, and takes the rows that do not fill
// their lanes.
func (l *Legs) advanceGo(lo, hi int, odometer, limit float32, corners []int32) []int32 {
	due := l.Due.Rows[lo:hi]
	x, y, z := l.Position.slices(lo, len(due))
	endX, endY, endZ := l.End.slices(lo, len(due))
	strideX, strideY, strideZ := l.Stride.slices(lo, len(due))
	for i, d := range due {
		t := left(d, odometer)
		x[i] = endX[i] - float32(strideX[i]*t)
		y[i] = endY[i] - float32(strideY[i]*t)
		z[i] = endZ[i] - float32(strideZ[i]*t)
		if d <= limit {
			corners = append(corners, int32(lo+i))
		}
	}
	return corners
}

func (p *Points) slices(lo, count int) (x, y, z []float32) {
	return p.X.Rows[lo:][:count], p.Y.Rows[lo:][:count], p.Z.Rows[lo:][:count]
}
