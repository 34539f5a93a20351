package scene

import (
	"maps"
	"os"
	"slices"

	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/sequence"
)

// sequence returns the file to begin with, and the later ones by frame. A name
// without #### is the only file.
func (l *loader) sequence(v document.Value, path string) (first string, later map[int]string) {
	pattern := sequence.Parse(path)
	if pattern.Width == 0 || exists(path) {
		return path, nil
	}
	files, misfits := pattern.List()
	maps.DeleteFunc(misfits, func(frame int, _ string) bool { return files[frame] != "" })
	if len(misfits) > 0 {
		misfit := misfits[slices.Min(slices.Collect(maps.Keys(misfits)))]
		if len(files) == 0 {
			v.Fail("no file matches %s, since their padding differs; for %s, write %s", path, misfit, pattern.Fitting(misfit))
		}
		l.warn(v, "a file whose padding differs, such as %s, is left out; to read it, write %s", misfit, pattern.Fitting(misfit))
	}
	if len(files) == 0 {
		v.Fail("no file matches %s; number the files as in %s, with a digit for each #", path, pattern.Path(1))
		return path, nil
	}
	frames := slices.Sorted(maps.Keys(files))
	l.checkOverlap(v, frames[0], frames[len(frames)-1])
	for len(frames) > 1 && frames[1] <= l.startFrame {
		frames = frames[1:]
	}
	first = files[frames[0]]
	maps.DeleteFunc(files, func(frame int, _ string) bool { return frame <= frames[0] })
	return first, files
}

// checkOverlap warns of a sequence that would stand still throughout the run.
func (l *loader) checkOverlap(v document.Value, first, last int) {
	// A look at the first frame alone is no reason to warn of a sequence from 1.
	if first < last && (last < l.startFrame || first > l.startFrame+max(l.Frames, 1)) {
		l.warn(v, "the files are numbered from %d to %d, but the run goes from frame %d to %d, so only one is used; put start_frame = %[1]d at the top of the scene",
			first, last, l.startFrame, l.startFrame+l.Frames)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// aFrameEarlier has each file apply before the step that leads to its frame, rather than the
// step from it, so that the output of a frame fits the file with that number.
func aFrameEarlier(files map[int]string) map[int]string {
	earlier := make(map[int]string, len(files))
	for frame, file := range files {
		earlier[frame-1] = file
	}
	return earlier
}
