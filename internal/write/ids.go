package write

import (
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/label"
)

// Labels returns the text that an id stands for, if it does.
type Labels func(id int64) (text string, ok bool)

func (l Labels) of(id int64) (text string, ok bool) {
	if l == nil || id < label.First {
		return "", false
	}
	return l(id)
}

func (l Labels) text(id int64) string {
	if text, ok := l.of(id); ok || id < 0 {
		return text
	}
	return strconv.FormatInt(id, 10)
}

// ID adds an id as it was given, or an empty cell for -1.
func (t *Table) ID(id int64) {
	if text, ok := t.Labels.of(id); ok || id < 0 {
		t.Text(text)
	} else {
		t.Int(id)
	}
}

// IDs adds one cell of ids, separated by spaces.
func (t *Table) IDs(ids []int64) {
	if t.Labels != nil && len(ids) > 0 && slices.Max(ids) >= label.First {
		texts, numbers := make([]string, len(ids)), true
		for i, id := range ids {
			texts[i] = t.Labels.text(id)
			numbers = numbers && strings.Trim(strings.TrimPrefix(texts[i], "-"), "0123456789") == ""
		}
		if cell := strings.Join(texts, " "); numbers {
			t.out.add(cell + ",") // "-1 -2" needs no apostrophe: it can run nothing
		} else {
			t.Text(cell)
		}
		return
	}
	for i, id := range ids {
		if i > 0 {
			t.out.add(" ")
		}
		t.out.addInt(id)
	}
	t.Empty()
}

// withLabels adds a column of text for each column of ids, in a format whose ids must be numbers.
func (s *Frames) withLabels(fields []field) []field {
	if s.format == CSV || s.options.Labels == nil {
		return fields
	}
	for _, f := range fields {
		if f.kind == wholes {
			given := field{name: f.name + "_label", own: true, kind: texts, texts: make([]string, len(f.wholes))}
			for row, id := range f.wholes {
				given.texts[row] = s.options.Labels.text(id)
			}
			fields = append(fields, given)
		}
	}
	return fields
}
