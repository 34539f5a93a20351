//go:build !purego

package crowd

import "unsafe"

// The assembly finds most fields by name, but takes these sizes and orders for
// granted, as tools/kernels/crowd does. An index here is out of range, and stops
// the build, unless it is 0.
func _() {
	var mustBeZero [1]struct{}
	const row = unsafe.Sizeof(floats{})
	_ = mustBeZero[row-64]

	_ = mustBeZero[unsafe.Sizeof(vec{})-8]
	_ = mustBeZero[unsafe.Offsetof(vec{}.y)-4]
	_ = mustBeZero[unsafe.Offsetof(rect{}.hi)-8]
	_ = mustBeZero[unsafe.Sizeof(box{})-32]
	_ = mustBeZero[unsafe.Sizeof(Sidestep{})-4]
	_ = mustBeZero[unsafe.Sizeof(choice{})-12]
	_ = mustBeZero[unsafe.Offsetof(choice{}.waits)-8]

	_ = mustBeZero[unsafe.Sizeof(pairs{})-19*row]
	_ = mustBeZero[unsafe.Sizeof(twig{})-4*row]
	_ = mustBeZero[unsafe.Sizeof(planes{})-3*row]
	_ = mustBeZero[unsafe.Offsetof(planes{}.y)-row]
	_ = mustBeZero[unsafe.Offsetof(planes{}.offset)-2*row]

	// A body's words are transposed into a batch's first rows.
	_ = mustBeZero[unsafe.Sizeof(body{})-64]
	_ = mustBeZero[unsafe.Offsetof(body{}.position)]
	_ = mustBeZero[unsafe.Offsetof(body{}.velocity)-2*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.radius)-4*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.priority)-5*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.avoids)-6*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.layer)-7*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.height)-8*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.preferred)-9*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.speed)-11*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.row)-12*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.flow)-13*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.blocked)-14*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.crowded)-15*4]
	_ = mustBeZero[unsafe.Offsetof(body{}.queueing)-15*4-1]

	_ = mustBeZero[unsafe.Offsetof(batch{}.x)]
	_ = mustBeZero[unsafe.Offsetof(batch{}.y)-1*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.vx)-2*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.vy)-3*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.radius)-4*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.priority)-5*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.avoids)-6*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.layer)-7*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.height)-8*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.preferredX)-9*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.preferredY)-10*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.speed)-11*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.row)-12*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.flow)-13*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.blocked)-14*row]
	_ = mustBeZero[unsafe.Offsetof(batch{}.marks)-15*row]
	_ = mustBeZero[unsafe.Sizeof(batch{}.other[0])-12*row]
}
