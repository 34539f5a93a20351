package route

import (
	"sync"
	"sync/atomic"
)

// A Memo is a cache of one answer for each state of a field. Any goroutine fills it
// as it asks, so an answer must depend on the published field alone: not on who asked
// first, nor on when.
type Memo struct {
	once    sync.Once
	used    atomic.Bool
	answers Answers
}

// Answers are a Memo's table.
type Answers []atomic.Uint64 // each plus one, and 0 if it is not known

// Table returns the answers, which take no memory until they are wanted.
func (m *Memo) Table(states int) Answers {
	m.once.Do(func() { m.answers = make(Answers, states) })
	if !m.used.Load() {
		m.used.Store(true)
	}
	return m.answers
}

// Forget empties the memo. It must run alone.
func (m *Memo) Forget() {
	if m.used.Swap(false) {
		clear(m.answers)
	}
}

// Get returns a state's answer, if it is known.
func (a Answers) Get(state int32) (answer uint64, known bool) {
	answer = a[state].Load()
	return answer - 1, answer != 0
}

// Put records a state's answer.
func (a Answers) Put(state int32, answer uint64) { a[state].Store(answer + 1) }
