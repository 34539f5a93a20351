// Package measure times an engine, for the bench command and the benchmarks.
package measure

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc64"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/peak"
)

// A Subject is a scene to measure.
type Subject struct {
	Name    string
	Targets int
	// MemoryBound says that a frame does little but pass over the particles.
	MemoryBound bool
	// Start brings it to frame 0, and returns its engine and a call that steps one frame.
	Start func(context.Context) (*throng.Engine, func(context.Context) error, error)
	// Finish, which may be nil, is called after the last frame, before the engine goes.
	Finish func()
}

// A Report is the result of a run. Times are in milliseconds. Scripts read it as JSON, so a key
// keeps its name and meaning, and is there in every report.
type Report struct {
	Scenario  string `json:"scenario"`
	Particles int    `json:"particles"`
	Waypoints int    `json:"waypoints"`
	Targets   int    `json:"targets"`
	Frames    int    `json:"frames"`

	Platform
	Kernel  string `json:"kernel"`
	Workers int    `json:"workers"`

	// Up to frame 0. Graph includes baking the costs, and Start is all of it.
	Graph  float64 `json:"graph_ms"`
	Entry  float64 `json:"entry_ms"`
	Search float64 `json:"search_ms"`
	Route  float64 `json:"route_ms"`
	Start  float64 `json:"start_ms"`

	FrameP50  float64 `json:"frame_p50_ms"`
	FrameP99  float64 `json:"frame_p99_ms"`
	Copy      float64 `json:"copy_ms"`
	CopyRatio float64 `json:"frame_to_copy"`
	// Without MemoryBound, the copy says nothing of how good the frame is.
	MemoryBound bool `json:"memory_bound"`

	BytesPerParticle    float64 `json:"bytes_per_particle"`
	PeakBytes           int64   `json:"peak_bytes"`
	AllocationsPerFrame float64 `json:"allocations_per_frame"`

	Moving   int    `json:"moving"`
	Arrived  int    `json:"arrived"`
	Stuck    int    `json:"stuck"`
	Checksum string `json:"checksum"`
}

// Run measures so many frames of a subject, and then the copy. The copy comes
// after the engine has gone, so that it does not add to the peak memory.
func Run(ctx context.Context, s Subject, frames int) (Report, error) {
	r, err := runEngine(ctx, s, frames)
	if err != nil {
		return r, err
	}
	r.PeakBytes = peak.Bytes()
	debug.FreeOSMemory()
	yardstick := NewCopy(r.Particles, r.Workers)
	defer yardstick.Close()
	var times []time.Duration
	for start := time.Now(); len(times) < 5 || len(times) < 200 && time.Since(start) < time.Second/2; {
		times = append(times, yardstick.Time())
	}
	if r.Copy = Milliseconds(Percentile(times, 50)); r.Copy > 0 {
		r.CopyRatio = r.FrameP50 / r.Copy
	}
	return r, ctx.Err()
}

func runEngine(ctx context.Context, s Subject, frames int) (Report, error) {
	began := time.Now()
	engine, next, err := s.Start(ctx)
	if err != nil {
		return Report{}, err
	}
	defer engine.Close()
	stats := engine.Stats()
	r := Report{
		Start: Milliseconds(time.Since(began)), Graph: Milliseconds(stats.Graph + stats.Costs),
		Entry: Milliseconds(stats.Entry), Search: Milliseconds(stats.Search), Route: Milliseconds(stats.Route),
		Scenario: s.Name, Targets: s.Targets, Frames: frames, MemoryBound: s.MemoryBound,
		Platform: ThisPlatform(), Kernel: engine.Kernel().String(), Workers: engine.Workers(),
	}
	for _, g := range engine.Graphs() {
		r.Waypoints += g.Len()
	}

	times := make([]time.Duration, 0, min(frames, 1<<20))
	runtime.GC()
	before := allocations()
	for range frames {
		start := time.Now()
		if err := next(ctx); err != nil {
			return r, err
		}
		times = append(times, time.Since(start))
	}
	r.AllocationsPerFrame = float64(allocations()-before) / float64(max(frames, 1))
	r.FrameP50, r.FrameP99 = Milliseconds(Percentile(times, 50)), Milliseconds(Percentile(times, 99))
	if s.Finish != nil {
		s.Finish()
	}

	counts := engine.Counts()
	r.Particles = engine.Len() + counts.Unborn
	r.Moving, r.Arrived, r.Stuck = counts.Moving+counts.Blocked, counts.Arrived+counts.Crowded, counts.NoPath
	r.BytesPerParticle = float64(engine.Stats().ParticleBytes) / float64(max(r.Particles, 1))
	r.Checksum = Checksum(engine)
	return r, nil
}

func allocations() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.Mallocs
}

// Percentile sorts the times, and returns the least that so many percent do not exceed.
func Percentile(times []time.Duration, percent int) time.Duration {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[max((len(times)*percent+99)/100-1, 0)]
}

// Milliseconds converts a duration.
func Milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// Checksum returns a hash of every particle's id, status and position, bit for bit.
func Checksum(e *throng.Engine) string {
	hash, at := crc64.New(crc64.MakeTable(crc64.ECMA)), e.Positions()
	var buffer []byte
	for row, id := range e.IDs() {
		status, _ := e.Status(e.Handle(row)) // the row exists
		buffer = append(binary.LittleEndian.AppendUint64(buffer, uint64(id)), byte(status))
		for _, value := range [...]float32{at.X[row], at.Y[row], at.Z[row]} {
			buffer = binary.LittleEndian.AppendUint32(buffer, math.Float32bits(value))
		}
		if len(buffer) > 1<<16 || row == e.Len()-1 {
			hash.Write(buffer)
			buffer = buffer[:0]
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
