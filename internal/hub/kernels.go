package hub

//go:generate go run -C ../../tools/kernels ./hub -out ../../internal/hub/kernels_amd64.s -stubs ../../internal/hub/kernels_stubs_amd64.go -pkg hub

const (
	// width is the number of hubs in a block, and so of lanes in a row.
	width    = 64
	rowBytes = 4 * width

	// far is the rounded cost of what is barred, out of reach or too dear to count.
	// No cost is above it, so the sum of two cannot overflow.
	far = 1<<31 - 1
)

// A row holds a rounded cost for each hub of a block.
type row = [width]uint32

// A hopRow holds, for each hub of a block, which of a node's arcs leads towards it.
type hopRow = [width]uint8

var farRow = func() (r row) {
	for lane := range r {
		r[lane] = far
	}
	return r
}()

// masks is a row of zeros and then a row of ones.
var masks = func() (m [2 * width]uint32) {
	for lane := range width {
		m[width+lane] = ^uint32(0)
	}
	return m
}()

// firstLanes returns the mask that lets meet see only the first count lanes.
func firstLanes(count int32) *row { return (*row)(masks[width-count:]) }

// relaxGo sets each lane of dst to the least of from and of every
// weights[i] + rows[index[i]]. From may be dst.
func relaxGo(dst, from *row, rows []row, index []int32, weights []uint32) {
	*dst = *from
	for i, weight := range weights {
		if weight == far {
			continue
		}
		for lane, cost := range &rows[index[i]] {
			dst[lane] = min(dst[lane], weight+cost)
		}
	}
}

// meetGo returns the least of (out + in) | mask, and a bit for each lane that has it.
func meetGo(out, in, mask *row) (cost uint32, lanes uint64) {
	cost = ^uint32(0)
	for lane := range out {
		switch sum := (out[lane] + in[lane]) | mask[lane]; {
		case sum < cost:
			cost, lanes = sum, 1<<lane
		case sum == cost:
			lanes |= 1 << lane
		}
	}
	return cost, lanes
}

// tightenGo lowers hops to an arc's choice in each lane where the arc is tight: where
// its tail's cost is its weight plus its head's.
func tightenGo(hops *hopRow, tail, head *row, weight uint32, choice uint8) {
	for lane := range hops {
		if tail[lane] == weight+head[lane] {
			hops[lane] = min(hops[lane], choice)
		}
	}
}
