//go:build !purego

package spatial

import "unsafe"

// The assembly reads these types at fixed offsets, which tools/kernels/spatial
// repeats. An index here is out of range, and stops the build, unless it is 0.
func _() {
	var mustBeZero [1]struct{}

	_ = mustBeZero[unsafe.Sizeof(Vec{})-24]
	_ = mustBeZero[unsafe.Offsetof(Vec{}.Y)-8]
	_ = mustBeZero[unsafe.Offsetof(Vec{}.Z)-16]

	_ = mustBeZero[unsafe.Sizeof(box{})-48]
	_ = mustBeZero[unsafe.Offsetof(box{}.hi)-24]

	_ = mustBeZero[unsafe.Offsetof(neighbourhood{}.farthest)-32]
	_ = mustBeZero[unsafe.Offsetof(neighbourhood{}.others)-96]
	_ = mustBeZero[unsafe.Offsetof(neighbourhood{}.squares)-(96+64*32)]
	_ = mustBeZero[unsafe.Offsetof(neighbourhood{}.count)-(96+64*96)]
	_ = mustBeZero[unsafe.Offsetof(neighbourhood{}.ranks)-(96+64*96+8)]

	_ = mustBeZero[unsafe.Offsetof(ranking{}.keys)-32]
	_ = mustBeZero[unsafe.Offsetof(ranking{}.radiusKey)-81*32]
	_ = mustBeZero[unsafe.Offsetof(ranking{}.slack)-(81*32+4)]

	_ = mustBeZero[unsafe.Sizeof(tileArc{})-8]
	_ = mustBeZero[unsafe.Offsetof(tileArc{}.twin)-4]

	_ = mustBeZero[unsafe.Sizeof(run{})-8]

	_ = mustBeZero[unsafe.Offsetof(shell{}.hi)-12]
	_ = mustBeZero[unsafe.Offsetof(shell{}.inner)-24]
	_ = mustBeZero[unsafe.Offsetof(shell{}.outer)-28]

	_ = mustBeZero[unsafe.Offsetof(candidates{}.nodes)-3*4*520]

	_ = mustBeZero[unsafe.Sizeof(slot{})-16]
	_ = mustBeZero[unsafe.Offsetof(slot{}.number)-12]

	_ = mustBeZero[unsafe.Sizeof(roughNearest{})-16]
	_ = mustBeZero[unsafe.Offsetof(roughNearest{}.best)]
	_ = mustBeZero[unsafe.Offsetof(roughNearest{}.second)-4]
	_ = mustBeZero[unsafe.Offsetof(roughNearest{}.node)-12]

	_ = mustBeZero[unsafe.Sizeof(frame{})-160]
	_ = mustBeZero[unsafe.Offsetof(frame{}.scale)-32]
	_ = mustBeZero[unsafe.Offsetof(frame{}.back)-64]
	_ = mustBeZero[unsafe.Offsetof(frame{}.last)-96]
	_ = mustBeZero[unsafe.Offsetof(frame{}.stride)-128]

	_ = mustBeZero[unsafe.Sizeof(treeNode{})-64]
	_ = mustBeZero[unsafe.Offsetof(treeNode{}.first)-48]
	_ = mustBeZero[unsafe.Offsetof(treeNode{}.end)-52]
	_ = mustBeZero[unsafe.Offsetof(treeNode{}.second)-56]
	_ = mustBeZero[unsafe.Offsetof(treeNode{}.firstRow)-60]

	_ = mustBeZero[unsafe.Sizeof(packet{})-9*64]
	_ = mustBeZero[unsafe.Offsetof(packet{}.rotated)-3*64]
	_ = mustBeZero[unsafe.Offsetof(packet{}.margin)-6*64]
	_ = mustBeZero[unsafe.Offsetof(packet{}.square)-7*64]
	_ = mustBeZero[unsafe.Offsetof(packet{}.tie)-8*64]
}
