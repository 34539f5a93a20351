package command

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Quick work shows no bar at all.
const barDelay, barInterval = 300 * time.Millisecond, 100 * time.Millisecond

// A Progress is a bar on the terminal. A nil one shows nothing.
type Progress struct {
	mutex   sync.Mutex
	state   progressState
	stop    chan struct{}
	drawing sync.WaitGroup
}

type progressState struct {
	task        string
	done, total int64
}

// Progress starts a bar, or for a total of 0 a spinner. Close it before writing
// anything else to the terminal.
func (c *Console) Progress(task string, total int) *Progress {
	if !c.ErrIsTerminal {
		return nil
	}
	p := &Progress{state: progressState{task: task, total: int64(total)}, stop: make(chan struct{})}
	p.drawing.Go(func() { p.draw(c.Err) })
	return p
}

// progressBeside is Progress for a task that writes results to path meanwhile.
func (c *Console) progressBeside(path, task string, total int) *Progress {
	if isStandard(path) && c.OutIsTerminal {
		return nil
	}
	return c.Progress(task, total)
}

// Set says how much is done.
func (p *Progress) Set(done int) {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.state.done = int64(done)
	}
}

func (p *Progress) show(task string, done, total int64) {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.state = progressState{task, done, total}
	}
}

// Close wipes the bar from the terminal.
func (p *Progress) Close() {
	if p != nil {
		close(p.stop)
		p.drawing.Wait()
	}
}

// draw ignores errors, since the work matters more than its bar.
func (p *Progress) draw(w io.Writer) {
	var bar *progressbar.ProgressBar
	var shown progressState
	for wait, stopped := barDelay, false; !stopped; wait = barInterval {
		select {
		case <-p.stop:
			stopped = true
		case <-time.After(wait):
		}
		p.mutex.Lock()
		state := p.state
		p.mutex.Unlock()
		if bar != nil && (stopped || state.task != shown.task) {
			_ = bar.Clear()
			bar = nil
		}
		if bar == nil && !stopped {
			bar, shown = newBar(w, state), state
		}
		if bar != nil {
			_ = bar.Set64(min(state.done, max(state.total-1, 0))) // a full bar cannot be wiped
		}
	}
}

func newBar(w io.Writer, state progressState) *progressbar.ProgressBar {
	if state.total <= 0 {
		state.total = -1
	}
	return progressbar.NewOptions64(state.total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(state.task),
		progressbar.OptionSetWidth(24),
		progressbar.OptionSetSpinnerChangeInterval(0), // no goroutine of its own
		progressbar.OptionSetRenderBlankState(true))
}
