// Package scatter places discs on the ground, evenly at random and apart.
//
// Describe the ground with [OnFloor], [OnTriangles], [OnCells] or [OnSegments], and
// call [Ground.Place]. The result depends only on the ground and the [Options],
// and has the same bits on every machine.
package scatter
