package scene

import (
	"fmt"
	"slices"

	"github.com/throng-sim/throng/internal/read"
)

// checkScenario warns of a Moving AI scenario that was made for a map of another
// size. Its starts and targets would then mean other places.
func (l *loader) checkScenario(problems group) {
	var maps []read.MapSize
	var last group
	for _, source := range l.graphs {
		if source.first.Format == read.GridMap {
			maps, last = append(maps, source.first.MapSizes...), source.first
		}
	}
	for _, size := range problems.MapSizes {
		if len(maps) > 0 && !slices.ContainsFunc(maps, size.Same) {
			l.Warnings = append(l.Warnings, fmt.Sprintf(
				"%s, line %d: the scenario is for a map of size %v by %v, but %s is %v by %v; its points are not scaled, so use the map that it was made for",
				problems.file, size.Line, size.Width, size.Height, last.file, last.MapSizes[0].Width, last.MapSizes[0].Height))
			return
		}
	}
}
