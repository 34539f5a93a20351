package scheduler

// Shards returns how many shards of the given size cover n items.
func Shards(n, size int) int { return (n + size - 1) / size }

// Span returns the items from lo up to hi that a shard covers.
func Span(n, size, shard int) (lo, hi int) {
	return shard * size, min(n, (shard+1)*size)
}
