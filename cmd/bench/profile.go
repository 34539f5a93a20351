package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/pkg/profile"
)

var profilers = map[string]struct {
	option func(*profile.Profile)
	file   string
}{
	"cpu":   {profile.CPUProfile, "cpu.pprof"},
	"mem":   {profile.MemProfile, "mem.pprof"},
	"trace": {profile.TraceProfile, "trace.out"},
	"block": {profile.BlockProfile, "block.pprof"},
	"mutex": {profile.MutexProfile, "mutex.pprof"},
}

// startProfile returns the call that writes the profile. Only its first use counts.
func startProfile(kind, dir string, stderr io.Writer) (stop func(), err error) {
	profiler, wanted := profilers[kind]
	if !wanted {
		return func() {}, nil
	}
	// The library ends the process if it cannot write, so that is tried first.
	path := filepath.Join(dir, profiler.file)
	if err = os.MkdirAll(dir, 0o777); err == nil {
		err = os.WriteFile(path, nil, 0o666)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the profile: %w: choose another --profile-dir", err)
	}
	running := profile.Start(profiler.option, profile.ProfilePath(dir), profile.NoShutdownHook, profile.Quiet)
	return sync.OnceFunc(func() {
		if kind == "mem" {
			runtime.GC() // the heap profile is as of the last collection
		}
		running.Stop()
		fmt.Fprintln(stderr, "wrote", path)
	}), nil
}
