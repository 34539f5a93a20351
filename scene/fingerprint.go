package scene

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/throng-sim/throng/internal/document"
)

// A fingerprint has a digest of each key and file that a run depends on, by the words that
// name it in a message.
type fingerprint map[string]string

// An origin is what a scene was loaded from. The digests are made when they are first wanted.
type origin struct {
	keys  func() fingerprint
	files map[string]func() string // by path
}

func newOrigin(root document.Value, dataFiles []string) origin {
	o := origin{files: map[string]func() string{}}
	o.keys = sync.OnceValue(func() fingerprint {
		f := fingerprint{}
		for key, value := range root.Plain().(map[string]any) {
			if key != "frames" && key != "display" {
				f.addKey(key, value)
			}
		}
		return f
	})
	for _, path := range dataFiles {
		loaded, _ := os.Stat(path) // nil if it has gone since it was read
		o.files[path] = sync.OnceValue(func() string { return digestFile(path, loaded) })
	}
	return o
}

func (f fingerprint) addKey(name string, value any) {
	if list, ok := value.([]any); ok && len(list) > 0 {
		if _, tables := list[0].(map[string]any); tables {
			for i, item := range list {
				f.addKey(fmt.Sprintf("%s[%d]", name, i), item)
			}
			return
		}
	}
	if table, ok := value.(map[string]any); ok && len(table) > 0 {
		for key, item := range table {
			f.addKey(name+"."+key, item)
		}
		return
	}
	f["the key "+name] = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", value)))
}

// digestFile gives a file that has changed since it was loaded a digest that no content has.
func digestFile(path string, loaded os.FileInfo) string {
	if loaded != nil && !loaded.Mode().IsRegular() {
		return "a pipe or a device" // which cannot be read a second time
	}
	file, err := os.Open(path)
	if err != nil {
		return "unreadable"
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	if now, _ := file.Stat(); err != nil || loaded == nil || now == nil || now.Size() != loaded.Size() || !now.ModTime().Equal(loaded.ModTime()) {
		return "changed during the run"
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// fingerprint leaves out the files of a sequence from some frame on, which have not been read.
func (s *Scene) fingerprint(unread int) fingerprint {
	f := fingerprint{"the shard": fmt.Sprint(s.Shard), "the counting of edges (--edge-counts)": fmt.Sprint(s.Settings.CountEdges)}
	if s.origin.keys == nil {
		return f
	}
	maps.Copy(f, s.origin.keys())
	files, animations := maps.Clone(s.origin.files), append(slices.Clip(s.goals), s.cast)
	for _, source := range s.graphs {
		animations = append(animations, source.animation)
	}
	for _, a := range slices.DeleteFunc(animations, func(a *animation) bool { return a == nil }) {
		for frame, path := range a.files {
			if frame >= unread {
				delete(files, path)
			}
		}
	}
	folder, _ := filepath.Split(s.Path) // which may be spelled in another way next time
	for path, digest := range files {
		f["the file "+filepath.ToSlash(strings.TrimPrefix(path, folder))] = digest()
	}
	return f
}

// differsFrom tells the first few differences from a saved fingerprint, or "" if there is none.
func (f fingerprint) differsFrom(saved fingerprint) string {
	const most = 3
	var changes []string
	for name, digest := range f {
		if old, had := saved[name]; !had {
			changes = append(changes, name+" is new")
		} else if old != digest {
			changes = append(changes, name+" has changed")
		}
	}
	for name := range saved {
		if _, has := f[name]; !has {
			changes = append(changes, name+" is gone")
		}
	}
	if slices.Sort(changes); len(changes) > most {
		changes = append(changes[:most], fmt.Sprintf("%d more differ", len(changes)-most))
	}
	return strings.Join(changes, ", and ")
}
