package crowd

// A kernel is the stages of a step, in order, in one instruction set. Those that take
// rows or positions take only whole batches of them: their Go twins do what is left over.
type kernel struct {
	// locate finds the square of the finest grid that each position is in.
	locate func(c *cells, xs, ys []float32, squares []int32)
	// load makes a body of each row, in the row's slot.
	load func(c *Crowd, lo, hi int)
	// fit sums up a full leaf in a box, and copies its positions to the tree's columns.
	fit func(t *tree, leaf int, to *box)

	// search loads a leaf's bodies and finds their neighbours. If it says that
	// its list of candidates is full, searchGo must do the job.
	search func(b *batch, t *tree, leaf int) (full bool)
	// bend turns the preferred velocities of those that only sidestep, and returns a
	// bit for each lane that has more to adapt to.
	bend func(b *batch, bodies []body) (lanes uint32)
	// solve fills in the neighbours' half-planes and chooses the ORCA velocities.
	solve func(b *batch, bodies []body)
	// restrain cuts those velocities back to what cannot cause an overlap.
	restrain func(b *batch)

	// The pedestrian model has stages of its own. Gather loads a leaf's bodies and
	// lists those in the circle of each, unless it says that they are too many.
	gather func(b *batch, t *tree, leaf int) (full bool)
	// unusual returns a bit for each lane that is settling, idle or jammed.
	unusual func(b *batch, bodies []body) (lanes uint32)
	// turn chooses the velocities that they would take if nobody were in the way.
	turn func(b *batch, bodies []body)
	// pace slows those velocities to what the room ahead allows.
	pace func(b *batch)

	// move gives rows the velocities that were chosen, and moves them.
	move func(c *Crowd, lo, hi int)
}

var goKernel = kernel{locateGo, loadGo, fitGo, searchGo, bendGo, solveGo, restrainGo, gatherGo, unusualGo, turnGo, paceGo, moveGo}

// wholeBatches rounds a count down to a multiple of the lanes.
func wholeBatches(count int) int { return count &^ (lanes - 1) }

// eachRow runs a stage on some rows, and its twin on those that are left over.
func (c *Crowd) eachRow(lo, hi int, stage, twin func(c *Crowd, lo, hi int)) {
	rest := lo + wholeBatches(hi-lo)
	stage(c, lo, rest)
	twin(c, rest, hi)
}
