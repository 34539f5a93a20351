package safefile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/throng-sim/throng/internal/safefile"
)

func Example() {
	path := filepath.Join(os.TempDir(), "never-finished.csv")
	err := safefile.Write(context.Background(), path, nil, func(w io.Writer) error {
		fmt.Fprintln(w, "id,x,y")
		return errors.New("the run failed")
	})
	_, missing := os.Stat(path)
	fmt.Println(err, errors.Is(missing, fs.ErrNotExist))
	// Output: the run failed true
}
