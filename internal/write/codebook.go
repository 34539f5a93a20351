package write

// A codebook numbers a column's texts, for a format without text, as they first appear in
// a frame's legends or rows.
type codebook struct {
	codes map[string]uint32
	texts []string
}

// codebooks holds one for each text column, so that a code lasts for all frames.
type codebooks map[string]*codebook

func (books codebooks) of(name string) *codebook {
	if books[name] == nil {
		books[name] = &codebook{codes: map[string]uint32{}}
	}
	return books[name]
}

func (b *codebook) code(text string) uint32 {
	code, ok := b.codes[text]
	if !ok {
		code = uint32(len(b.texts))
		b.codes[text], b.texts = code, append(b.texts, text)
	}
	return code
}

// learn numbers a frame's texts, which a header may have to list before the rows.
func (books codebooks) learn(fields []field) {
	for _, f := range fields {
		if f.kind == texts {
			book := books.of(f.name)
			for _, text := range f.texts {
				book.code(text)
			}
		}
	}
}

// legend returns what each of a field's codes stands for, if it has any.
func (books codebooks) legend(f *field) []string {
	if f.kind == texts {
		return books.of(f.name).texts
	}
	return f.texts
}
