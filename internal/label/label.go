// Package label lets ids be text. An engine's ids are whole numbers from 0 to
// 2^53, so any other id, such as "A7" or -3, is a label, for which a number near
// the top of that range stands in.
package label

import (
	"strconv"
	"strings"
	"sync"
)

// First is the least number that may stand for a label.
const First = 1<<53 - sets*setSize

const sets, setSize = 4, 1 << 30

// A Set numbers the labels of one sort of thing in the order that they come, so
// that sorting by id keeps a file's order. It is safe for concurrent use, and a
// nil Set is empty.
type Set struct {
	first int64
	mutex sync.RWMutex
	texts []string
	ids   map[string]int64
}

// NewSet returns an empty set. Sets with different indexes, from 0 to 3, share no number.
func NewSet(index int) *Set {
	return &Set{first: First + int64(index)*setSize, ids: map[string]int64{}}
}

// Plain returns the id that a text spells in the one way that ids are written.
func Plain(text string) (id int64, ok bool) {
	id, err := strconv.ParseInt(text, 10, 64)
	return id, err == nil && text[0] >= '0' && (text[0] != '0' || len(text) == 1) && id < First
}

// Add returns the id of a text: the number that it spells, or that of a label.
func (s *Set) Add(text string) int64 {
	if id, ok := Plain(text); ok {
		return id
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	id, known := s.ids[text]
	if !known {
		id, text = s.first+int64(len(s.texts)), strings.Clone(text)
		s.ids[text], s.texts = id, append(s.texts, text)
	}
	return id
}

// Find returns the id of a label, if the set has it.
func (s *Set) Find(text string) (id int64, ok bool) {
	if s == nil {
		return 0, false
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	id, ok = s.ids[text]
	return id, ok
}

// Len returns the number of labels.
func (s *Set) Len() int {
	if s == nil {
		return 0
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return len(s.texts)
}

// Label returns the label that an id stands for, if it does.
func (s *Set) Label(id int64) (text string, ok bool) {
	if s == nil || id < s.first {
		return "", false
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if id-s.first >= int64(len(s.texts)) {
		return "", false
	}
	return s.texts[id-s.first], true
}

// Shown returns an id for a message: its number, or its label in quotes.
func (s *Set) Shown(id int64) string {
	if text, ok := s.Label(id); ok {
		return strconv.Quote(text[:min(len(text), 60)])
	}
	return strconv.FormatInt(id, 10)
}
