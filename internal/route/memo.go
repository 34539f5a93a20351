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

// Answers are a Memo's table. It has a page only where there is an answer, since the
// routes of a small group cover little of the graph.
type Answers []atomic.Pointer[answerPage]

const answerPageSize = 128

type answerPage [answerPageSize]atomic.Uint64 // each plus one, and 0 if it is not known

// Table returns the answers, which take no memory until they are wanted.
func (m *Memo) Table(states int) Answers {
	m.once.Do(func() { m.answers = make(Answers, states/answerPageSize+1) })
	if !m.used.Load() {
		m.used.Store(true)
	}
	return m.answers
}

// Forget empties the memo. It keeps the pages for the next answers, unless it has so
// few that those will probably lie elsewhere. It must run alone.
func (m *Memo) Forget() {
	if !m.used.Swap(false) {
		return
	}
	pages := 0
	for i := range m.answers {
		if page := m.answers[i].Load(); page != nil {
			clear(page[:])
			pages++
		}
	}
	if pages < len(m.answers)/4 {
		clear(m.answers)
	}
}

// Get returns a state's answer, if it is known.
func (a Answers) Get(state int32) (answer uint64, known bool) {
	if page := a[uint32(state)/answerPageSize].Load(); page != nil {
		answer = page[uint32(state)%answerPageSize].Load()
	}
	return answer - 1, answer != 0
}

// Put records a state's answer.
func (a Answers) Put(state int32, answer uint64) {
	page := &a[uint32(state)/answerPageSize]
	if page.Load() == nil {
		page.CompareAndSwap(nil, new(answerPage))
	}
	page.Load()[uint32(state)%answerPageSize].Store(answer + 1)
}
