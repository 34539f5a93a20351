package write

import (
	"context"
	"io"
	"os"

	"github.com/throng-sim/throng/internal/safefile"
)

// spools are scratch files, for the parts of an output that come before their turn.
type spools struct {
	ctx            context.Context
	output, folder string
	files          []*os.File
}

type spool struct {
	*spools
	file *os.File
}

func (s *spools) create() (*spool, error) {
	file, err := os.CreateTemp(s.folder, ".throng-*.tmp")
	if err != nil {
		return nil, safefile.Explain(s.output, err)
	}
	// Where an open file can be removed, not even a kill leaves it behind.
	_ = os.Remove(file.Name())
	s.files = append(s.files, file)
	return &spool{s, file}, nil
}

func (s *spools) remove() {
	for _, file := range s.files {
		file.Close()
		_ = os.Remove(file.Name()) // mostly gone already
	}
	s.files = nil
}

func (s *spool) Write(p []byte) (n int, err error) {
	if err = s.ctx.Err(); err == nil {
		n, err = s.file.Write(p)
	}
	if err != nil {
		err = safefile.Explain(s.output, err)
	}
	return n, err
}

// moveTo copies the contents to w, and gives the space back.
func (s *spool) moveTo(w io.Writer) error {
	defer s.file.Close()
	const all = 1<<63 - 1
	_, err := io.CopyBuffer(w, io.NewSectionReader(s.file, 0, all), make([]byte, bufferSize))
	return err
}
