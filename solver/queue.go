package solver

import "math"

const (
	ringSize  = 256 // buckets
	chunkSize = 127 // entries
	// maxPasses is how often a bucket may refill itself before its entries are
	// taken in exact order. It bounds the rescans where weights are tiny or 0.
	maxPasses = 12
	// bucketWidth is in typical weights. Wider buckets give longer batches, but
	// more states that must be scanned twice.
	bucketWidth = 1.0
)

// A queue hands out entries in batches, in nearly rising order of key. Near keys
// go into a ring of buckets. The rest wait in a heap, so that no spread of
// weights can make it slow.
type queue struct {
	ring    [ringSize]*chunk
	filled  int // chunks in the ring
	outside heap

	origin, scale float64 // a key belongs in bucket (key - origin) * scale
	bucket        int     // the one being emptied
	horizon       float64 // the first bucket past the ring; -Inf until there is an origin
	passes        int

	pass  *chunk // what is left of the present pass over the bucket
	lent  *chunk // the batch last handed out
	spare *chunk
}

type chunk struct {
	next    *chunk
	size    int
	entries [chunkSize]entry
}

// reset empties the queue and fits it to a network.
func (q *queue) reset(n *Network) {
	for i := 0; q.filled > 0; i++ {
		q.filled -= q.recycle(q.ring[i])
		q.ring[i] = nil
	}
	q.recycle(q.pass)
	q.pass, q.outside = nil, q.outside[:0]
	q.scale, q.horizon = 1/(bucketWidth*n.typical), math.Inf(-1)
}

// recycle makes a list of chunks spare and returns its length.
func (q *queue) recycle(c *chunk) (chunks int) {
	for ; c != nil; chunks++ {
		c.next, q.spare, c = q.spare, c, c.next
	}
	return chunks
}

func (q *queue) place(key float64) float64 { return (key - q.origin) * q.scale }

func (q *queue) push(e entry) {
	place := q.place(e.key)
	if !(place < q.horizon) {
		if e.key < unreached {
			q.outside.push(e)
		}
		return
	}
	bucket := &q.ring[uint(max(int(place), q.bucket))%ringSize]
	c := *bucket
	if c == nil || c.size == chunkSize {
		c = q.newChunk(c)
		*bucket = c
		q.filled++
	}
	c.entries[c.size] = e
	c.size++
}

func (q *queue) newChunk(next *chunk) *chunk {
	c := q.spare
	if c == nil {
		c = new(chunk)
	}
	q.spare, c.next, c.size = c.next, next, 0
	return c
}

// take removes up to limit entries, which stay valid until the next take. It
// returns none only if every key left is above until.
func (q *queue) take(limit int, until float64) []entry {
	q.recycle(q.lent)
	q.lent = nil
	if q.pass == nil && !q.startPass(until) {
		return nil
	}
	c := q.pass
	if c.size > limit {
		c.size -= limit
		return c.entries[c.size : c.size+limit]
	}
	q.pass, q.lent, c.next = c.next, c, nil
	return c.entries[:c.size]
}

// startPass moves the next entries to q.pass, and reports whether there are any.
func (q *queue) startPass(until float64) bool {
	for {
		if q.filled == 0 && !q.overdue() {
			if len(q.outside) == 0 {
				return false
			}
			q.origin, q.bucket, q.horizon, q.passes = q.outside[0].key, 0, ringSize, 0
		}
		if q.place(until) < float64(q.bucket) {
			return false
		}
		if q.passes < maxPasses {
			q.takeBucket()
		} else {
			q.takeLeast()
		}
		if q.pass != nil {
			q.passes++
			return true
		}
		q.bucket, q.horizon, q.passes = q.bucket+1, q.horizon+1, 0
	}
}

// overdue reports whether the heap's first entry belongs in the present bucket.
func (q *queue) overdue() bool {
	return len(q.outside) > 0 && q.place(q.outside[0].key) < min(float64(q.bucket+1), q.horizon)
}

func (q *queue) detach() *chunk {
	bucket := &q.ring[uint(q.bucket)%ringSize]
	list := *bucket
	for c := list; c != nil; c = c.next {
		q.filled--
	}
	*bucket = nil
	return list
}

func (q *queue) takeBucket() {
	for moved := 0; moved < chunkSize && q.overdue(); moved++ {
		q.push(q.outside.pop())
	}
	q.pass = q.detach()
}

func (q *queue) takeLeast() {
	list := q.detach()
	for c := list; c != nil; c = c.next {
		for _, e := range c.entries[:c.size] {
			q.outside.push(e)
		}
	}
	q.recycle(list)
	if q.overdue() {
		q.pass = q.newChunk(nil)
		q.pass.entries[0], q.pass.size = q.outside.pop(), 1
	}
}
