package slice

import "container/heap"

// A Heap is a priority queue, with the value that is before all others at index 0.
type Heap[T interface{ Before(T) bool }] []T

// Add puts a value in the heap.
func (h *Heap[T]) Add(value T) {
	*h = append(*h, value)
	heap.Push(h, nil)
}

// Take removes and returns the first value.
func (h *Heap[T]) Take() T {
	first := (*h)[0]
	heap.Pop(h)
	return first
}

// Len is for container/heap.
func (h Heap[T]) Len() int { return len(h) }

// Less is for container/heap.
func (h Heap[T]) Less(i, j int) bool { return h[i].Before(h[j]) }

// Swap is for container/heap.
func (h Heap[T]) Swap(i, j int) { h[i], h[j] = h[j], h[i] }

// Push is for container/heap. It does nothing, since Add has appended the value: passing
// that as an interface would allocate.
func (h *Heap[T]) Push(any) {}

// Pop is for container/heap. It only drops the last value, which Take has read.
func (h *Heap[T]) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
