package main

import (
	"fmt"
	"io"

	"github.com/throng-sim/throng/internal/measure"
)

func printTable(w io.Writer, r measure.Report) error {
	yardstick := ""
	if r.MemoryBound {
		yardstick = fmt.Sprintf("the copy     %10.3f ms, for 32 bytes a particle\nframe / copy %10.2f\n", r.Copy, r.CopyRatio)
	}
	rest := r.Start - r.Graph - r.Entry - r.Search - r.Route
	_, err := fmt.Fprintf(w, `%s: %d particles, %d waypoints, %d frames
%s, kernel %s, workers %d

graph        %10.2f ms
entry        %10.2f ms
search       %10.2f ms
route        %10.2f ms
the rest     %10.2f ms
to frame 0   %10.2f ms

frame p50    %10.3f ms
frame p99    %10.3f ms
%s
bytes per particle     %.1f
peak memory            %d MB
allocations per frame  %.2f
at the end             %d moving, %d arrived, %d stuck
checksum               %s
`,
		r.Scenario, r.Particles, r.Waypoints, r.Frames, r.CPU, r.Kernel, r.Workers,
		r.Graph, r.Entry, r.Search, r.Route, rest, r.Start, r.FrameP50, r.FrameP99, yardstick,
		r.BytesPerParticle, r.PeakBytes/1e6, r.AllocationsPerFrame, r.Moving, r.Arrived, r.Stuck, r.Checksum)
	return err
}
