package write

import "io"

type csvEncoder struct {
	w      io.Writer
	labels Labels
	table  *Table
}

func (e *csvEncoder) frame(s sheet) error {
	fields := s.fields
	if e.table == nil {
		e.table = NewTable(e.w, uniqueNames(fields, func(name string) string { return name })...)
		e.table.Labels = e.labels
	}
	for row := range s.rows {
		for i := range fields {
			e.cell(&fields[i], row)
		}
		if err := e.table.EndRow(); err != nil {
			return err
		}
	}
	return nil
}

func (e *csvEncoder) cell(f *field, row int) {
	switch t := e.table; f.kind {
	case constant:
		t.Int(f.whole)
	case wholes:
		t.ID(f.wholes[row])
	case offsets, floats:
		t.Offset(f.origin, f.floats[row])
	case numbers:
		t.Float(f.numbers[row])
	case flags:
		t.Bool(f.flags[row])
	case statuses:
		t.out.add(f.texts[f.codes[row]])
		t.Empty()
	case texts:
		t.Text(f.texts[row])
	}
}

func (e *csvEncoder) finish() error { return e.table.Flush() }
